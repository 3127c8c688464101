import time
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from itertools import chain
from random import Random
from threading import Event

import pytest
from django.db import connection
from django.db.models import F
from django.test import Client
from django.utils import timezone

from game.engine import PRESETS, Rules
from game.models import UNFINISHED, Match, Room, Seat, Status
from game.services.errors import Refused, Stale
from game.services.learning.daily import try_daily_deal
from game.services.matches.joining import join_match
from game.services.matches.starting import Entry
from game.services.matches.transactions import match_transaction
from game.services.rooms.seating import seat_everyone, swap_seats
from game.services.rooms.table_plans import familiarity, meetings_at, plan_tables
from tests.audits import faults_in
from tests.matches import guest_of, let_pass, play_to, state_of, won_by
from tests.pages import post, visit
from tests.races import another_tab, at_once
from tests.rooms.rooms import act, clients, fall_silent, member_of, room_of, seat, sit_down, undealt

pytestmark = pytest.mark.django_db


def evening(people, rules, seating_count):
    earlier, rng = [], Random(1)
    for _ in range(seating_count):
        plan = plan_tables(range(1, people + 1), rules, familiarity(earlier), rng)
        earlier.insert(0, [(table, rules) for table in plan])
    return [[table for table, _rules in tables] for tables in earlier]


@pytest.mark.parametrize("game", ["classic", "three-handed", "partnership"])
@pytest.mark.parametrize("people", [1, 5, 9, 24])
def test_everyone_gets_one_seat_and_the_gaps_are_spread(game, people):
    for tables in evening(people, PRESETS[game], 2):
        assert sorted(filter(None, (one for t in tables for one in t))) == [*range(1, people + 1)]
        gaps = [table.count(None) for table in tables]
        assert max(gaps) - min(gaps) <= 1
        assert sum(gaps) < PRESETS[game].players


@pytest.mark.parametrize(
    ("game", "people", "seating_count"),
    [
        ("classic", 4, 3),
        ("classic", 5, 3),
        ("classic", 24, 8),
        ("partnership", 4, 3),
        ("partnership", 12, 5),
    ],
)
def test_no_pairing_comes_round_again_while_there_are_new_ones(game, people, seating_count):
    rules = PRESETS[game]
    tables = [table for tables in evening(people, rules, seating_count) for table in tables]
    met = Counter(meeting for table in tables for meeting in meetings_at(table, rules))
    assert {times for (_pair, partners), times in met.items() if partners == rules.partners} == {1}


def names_at(matches):
    return sorted(sorted(one.name for one in state_of(match).seats) for match in matches)


def box(name):
    return f"{Seat.objects.get(name=name, match__status=Status.WAITING).id} {name}"


def test_those_present_are_seated_and_dealt_once_each_has_seen_the_seal_and_cut():
    ada, bea, cy = clients(3)
    room = room_of(ada, bea, cy)
    fall_silent(cy)
    page = seat(ada, room)
    (match,) = undealt(room)
    assert (names_at([match]), page.values("data-seal")) == ([["Ada", "Bea"]], [match.seal])
    assert page.press(ada, "Take my seat", cut="one").phase == "waiting"
    assert not match.rounds.exists()
    assert visit(bea, match).press(bea, "Take my seat", cut="two").values("data-ply") == ["0"]
    assert {one.name: one.cut for one in match.seats.all()} == {"Ada": "one", "Bea": "two"}


def test_a_second_seating_changes_opponents_calls_from_the_result_and_skips_those_playing():
    people = clients(6)
    room = room_of(*people)
    seat(people[0], room)
    first, *finished = sit_down(room)
    for match in finished:
        play_to(match)
    seat(people[0], room)
    assert {*chain(*names_at(undealt(room)))} == {*chain(*names_at(finished))}
    assert not {*map(tuple, names_at(undealt(room)))} & {*map(tuple, names_at([first, *finished]))}
    reader = next(one for one in people if state_of(finished[0]).seat_of(guest_of(one)))
    assert state_of(finished[0]).match.version > finished[0].version
    assert visit(reader, finished[0]).press(reader, "Take my seat").phase == "waiting"


def test_a_table_with_one_person_stays_the_rooms_with_no_hints(client):
    room = room_of(client)
    seat(client, room, "partnership", level="strong")
    (match,) = sit_down(room)
    play_to(match)
    assert (match.room, match.hints_allowed, match.is_shared) == (room, False, True)
    assert match.seats.filter(level="strong").count() == 3
    assert faults_in(match) == []


@pytest.mark.django_db(transaction=True)
def test_a_double_click_seats_once_and_a_rush_to_sit_deals_once():
    people = clients(4)
    room = room_of(*people)
    at_once(*[lambda: seat(another_tab(people[0]), room, "four-handed", seating_count=0)] * 3)
    match = Match.objects.get()
    at_once(*[lambda one=one: post(another_tab(one), match, "join") for one in people * 2])
    assert (match.rounds.count(), state_of(match).match.status) == (1, Status.LIVE)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("change", ["swap", "reseat"])
def test_the_host_racing_the_players_leaves_everyone_at_one_table(change):
    people = clients(4)
    room = room_of(*people)
    seat(people[0], room)
    host, matches = member_of(people[0], room), undealt(room)
    swapped = {one.id: one.name for one in Seat.objects.filter(number=0)}

    def quietly(job):
        def run():
            with suppress(Stale, Refused):
                job()

        return run

    def sit(match, one):
        entry = Entry(one.holder)
        return lambda: join_match(state=state_of(match), entry=entry)

    hosts = {
        "swap": lambda: swap_seats(host=host, seats=swapped),
        "reseat": lambda: seat_everyone(host=host, rules=Rules(), level="casual", seating_count=1),
    }
    sitting_down = [sit(match, one) for match in matches for one in match.seats.all()]
    at_once(*map(quietly, [hosts[change], *sitting_down]))
    seats = Seat.objects.filter(match__status__in=UNFINISHED, level="")
    assert sorted(one.name for one in seats) == ["Ada", "Bea", "Cy", "Di"]
    assert [f for m in Match.objects.all() for f in faults_in(m)] == []


def test_a_swap_between_tables_asks_for_a_new_cut_and_happens_once():
    people = clients(4)
    room = room_of(*people)
    seat(people[0], room)
    own = member_of(people[0], room).table
    visit(people[0], own).press(people[0], "Take my seat", cut="one")
    other = Seat.objects.exclude(match=own).first()
    boxes = [box("Ada"), box(other.name)]
    for _ in range(2):
        act(people[0], room, "swap", seat=boxes)
    moved = Seat.objects.get(name="Ada")
    assert (moved.match, moved.cut) == (other.match, "")
    assert member_of(people[0], room).table == other.match
    assert visit(people[0], own).path == room.get_absolute_url()


def test_a_swap_at_one_table_changes_partners_and_the_computer_can_be_swapped_too():
    ada, bea, cy = clients(3)
    room = room_of(ada, bea, cy)
    seat(ada, room, "partnership")
    before = [one.name for one in Seat.objects.all()]
    act(ada, room, "swap", seat=[box(before[0]), box(before[1])])
    assert [one.name for one in Seat.objects.all()] == [before[1], before[0], *before[2:]]

    seat(ada, room)
    lone = next(m for m in undealt(room) if m.seats.filter(level="casual"))
    other = Seat.objects.filter(match__in=undealt(room)).exclude(match=lone).first()
    act(ada, room, "swap", seat=[box("Mina"), box(other.name)])
    assert [names.count("Mina") for names in names_at([lone])] == [0]
    assert all(not m.seats.get(number=m.host).level for m in undealt(room))


def test_seats_cannot_be_swapped_once_dealt():
    ada, bea = clients(2)
    room = room_of(ada, bea)
    seat(ada, room)
    boxes = [box("Ada"), box("Bea")]
    sit_down(room)
    assert "only before their tables are dealt" in act(ada, room, "swap", seat=boxes).text


@pytest.mark.parametrize("way", ["withdraw", "fill"])
def test_the_computer_takes_the_seat_of_someone_who_never_sits_down(way):
    ada, bea = clients(2)
    room = room_of(ada, bea)
    seat(ada, room).press(ada, "Take my seat")
    (match,) = undealt(room)
    post(ada, match, "fill")
    assert undealt(room) == [match]
    let_pass(match, minutes=6)
    post({"withdraw": bea, "fill": ada}[way], match, way)
    assert (names_at([match]), undealt(room)) == ([["Ada", "Mina"]], [])


def test_standings_keep_the_evening_apart_from_all_time_and_show_todays_deal():
    ada, bea = clients(2)
    room = room_of(ada, bea)
    for _ in range(2):
        earlier = timedelta(days=1)
        Match.objects.update(created_at=F("created_at") - earlier)
        Room.objects.update(seated_at=F("seated_at") - earlier)
        seat(ada, room)
        (match,) = sit_down(room)
        play_to(match, choose=won_by(match.seats.get(name="Bea").number))
    daily = try_daily_deal(player=guest_of(ada), day=timezone.localdate())
    daily.seats.filter(number=0).update(margin=3)
    assert "Bea 1 of 1 2 of 2 – Ada 0 of 1 0 of 2 +3" in visit(bea, room).text


def test_a_member_who_is_watching_is_called_to_their_table():
    host, other, watcher = clients(3)
    room = room_of(host, other, watcher)
    fall_silent(watcher)
    seat(host, room)
    (match,) = sit_down(room)
    address = f"{match.get_absolute_url()}watch/"
    poll = visit(watcher, address).values("data-live")[0]
    act(watcher, room, "presence", state="here")
    assert "Your next table" not in visit(watcher, poll).text
    seat(host, room)
    own = member_of(watcher, room).table.get_absolute_url()
    assert visit(watcher, poll).values("href") == [own]
    assert own in visit(watcher, address).values("href")
    assert Client().get(poll).status_code == 404


def test_seating_again_leads_on_from_the_table_that_was_called_off():
    host, other = clients(2)
    room = room_of(host, other)
    seat(host, room)
    (first,) = undealt(room)
    seat(host, room)
    assert visit(other, first).press(other, "Take my seat").path == (
        undealt(room)[0].get_absolute_url()
    )


def test_a_rematch_with_the_computer_alone_holds_nobody_back_from_the_next_seating(client):
    room = room_of(client)
    seat(client, room)
    (match,) = sit_down(room)
    play_to(match)
    visit(client, match).press(client, "Rematch")
    assert Match.objects.get(status=Status.LIVE).room is None
    seat(client, room)
    assert len(undealt(room)) == 1


@pytest.mark.django_db(transaction=True)
def test_seating_while_a_rematch_is_being_accepted_does_not_deadlock():
    if connection.vendor == "sqlite":
        pytest.skip("SQLite has one lock.")
    host, other = clients(2)
    room = room_of(host, other)
    seat(host, room)
    (match,) = sit_down(room)
    play_to(match)
    visit(host, match).press(host, "Rematch")
    (rematch,), holds_the_result = undealt(room), Event()

    def accept():
        with match_transaction(state_of(match)):
            holds_the_result.set()
            time.sleep(0.3)
            join_match(state=state_of(rematch), entry=Entry(guest_of(other)))

    def seat_again():
        holds_the_result.wait()
        with pytest.raises(Refused, match="still playing"):
            seat_everyone(
                host=member_of(host, room), rules=Rules(), level="casual", seating_count=1
            )

    at_once(accept, seat_again)
