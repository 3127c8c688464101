from collections import Counter
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.engine.shuffle import seal_of
from game.models import LOBBY_ID, Match, Member, Seat, Status
from game.pages.rooms.presenters.lobby import _common
from game.services.matches.starting import OPEN, Entry, Setup, start_match
from game.services.rooms.lobby import CLOSED_BY_A_SEEKER, find_opponent
from game.services.rooms.presence import lobby
from tests.matches import guest_of, guest_with, let_pass, play_to, state_of
from tests.pages import HTMX, Page, post, visit
from tests.races import at_once
from tests.rooms.rooms import clients, fall_silent
from tests.users import make_user, signed_in

pytestmark = pytest.mark.django_db

FIND = "Find an opponent"
PRESENCE = f"/rooms/{LOBBY_ID}/presence/"


def find(client, button=FIND, **typed):
    return visit(client, "/lobby/").press(client, button, **typed)


def test_two_people_meet_under_the_seal_that_both_were_shown():
    ada, bea = clients(2)
    early, late = visit(ada, "/lobby/"), visit(bea, "/lobby/")
    waiting = early.press(ada, FIND, name="Ada", cut="one")
    assert (waiting.phase, "Fill with the computer" in waiting.text) == ("waiting", False)
    assert visit(bea, "/lobby/").values("data-seal") == late.values("data-seal")
    assert late.press(bea, FIND, name="Bea", cut="two").path == waiting.path
    match = Match.objects.get()
    assert early.values("data-seal") == late.values("data-seal") == [seal_of(match.secret)]
    assert [(s.name, s.cut) for s in match.seats.all()] == [("Ada", "one"), ("Bea", "two")]
    assert visit(Client(), "/lobby/").values("data-seal") != [match.seal]
    assert "ticket" not in early.values("name")


def test_pressing_again_neither_pairs_you_with_yourself_nor_opens_another_table():
    ada, bea = clients(2)
    assert len({find(one).path for one in (ada, ada, bea, bea, ada)}) == Match.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_people_who_press_at_once_are_each_paired_exactly_once():
    entries = [Entry(guest_with(token)) for token in "aabbcdefg"]
    at_once(*[lambda entry=entry: find_opponent(entry=entry) for entry in entries])
    seats = Counter(Seat.objects.exclude(guest="").values_list("guest", flat=True))
    assert list(seats.values()) == [1] * 7
    assert Counter(Match.objects.values_list("status", flat=True)) == {"live": 3, "waiting": 1}


@pytest.mark.parametrize("leave", [fall_silent, lambda one: one.post(PRESENCE, {"state": "gone"})])
def test_nobody_is_paired_with_someone_who_has_gone(leave):
    ada, bea = clients(2)
    first = find(ada, name="Ada")
    leave(ada)
    assert "Ada" not in visit(bea, "/lobby/").text
    assert find(bea).path != first.path
    assert "closes once its host has gone" in visit(ada, first.path).text


@pytest.mark.django_db(transaction=True)
def test_a_seeker_closes_a_few_deserted_tables_each_in_a_transaction_of_its_own():
    setup = Setup(levels=(OPEN,)).for_strangers()
    tables = [start_match(entry=Entry(guest_with(str(n))), setup=setup).id for n in range(20)]
    Member.objects.update(present_until=None)
    with CaptureQueriesContext(connection) as queries:
        own = find_opponent(entry=Entry(guest_with("0")))
    assert own.id == tables[0]
    closed = Match.objects.filter(status=Status.ABANDONED).values_list("id", flat=True)
    assert set(closed) == set(tables[-CLOSED_BY_A_SEEKER:])
    assert [query["sql"] for query in queries].count("COMMIT") == 1 + CLOSED_BY_A_SEEKER


@pytest.mark.parametrize("is_rematch", [False, True])
def test_a_link_starts_no_minute_for_someone_who_has_gone(is_rematch):
    ada, bea = (signed_in(make_user(name)) for name in ("ada", "bea"))
    waiting = find(ada, "Find a rated")
    if is_rematch:
        find(bea, "Find a rated")
        post(bea, Match.objects.get(), "resign")
        waiting = visit(ada, waiting.path).press(ada, "Rematch")
    ada.post(PRESENCE, {"state": "gone"})
    assert "Nobody is at this table" in Page(bea.post(f"{waiting.path}join/")).text
    assert not Match.objects.filter(status=Status.LIVE).exists()
    ada.post(PRESENCE, {"state": "here"})
    bea.post(f"{waiting.path}join/")
    assert Match.objects.get(status=Status.LIVE).is_rated


@pytest.mark.parametrize("poll", ["poll/?version=0", "call/poll/?present&version=0"])
def test_polling_keeps_you_in_the_queue(poll):
    ada, bea = clients(2)
    first = find(ada)
    fall_silent(ada)
    assert ada.get(first.path + poll).status_code == 204
    assert find(bea).path == first.path


def test_a_closed_pages_last_poll_does_not_bring_its_visitor_back(client):
    waiting = find(client)
    client.post(PRESENCE, {"state": "gone"})
    client.get(f"{waiting.path}poll/")
    assert not Member.objects.present().exists()
    client.post(PRESENCE, {"state": "here"})
    assert Member.objects.present().exists()


def test_rated_seekers_meet_only_each_other(client):
    ada, bea = (signed_in(make_user(name)) for name in ("ada", "bea"))
    rated = find(ada, "Find a rated")
    assert find(client).path != rated.path == find(bea, "Find a rated").path
    assert Match.objects.get(status=Status.LIVE).is_rated
    assert "Sign in to play" in Page(Client().post("/lobby/", {"rated": "on"})).text


def test_someone_playing_mina_meanwhile_is_called():
    ada, bea = clients(2)
    waiting = find(ada)
    solo = waiting.press(ada, "Play Mina meanwhile")
    assert (solo.phase, "You will be called" in solo.text) == ("your-turn", True)
    find(bea)
    call = Page(ada.get(solo.values("data-live")[0] + "&version=0", headers=HTMX))
    assert (call.values("href"), "Your table is ready" in call.text) == ([waiting.path], True)


def test_a_table_dealt_on_the_way_to_mina_still_calls():
    ada, bea = clients(2)
    waiting = find(ada)
    find(bea)
    solo = waiting.press(ada, "Play Mina meanwhile")
    assert "Your table is ready" in solo.text
    let_pass(Match.objects.get(is_shared=True), hours=1)
    assert "Your table is ready" not in visit(ada, solo.path).text


def test_someone_watching_meanwhile_is_called():
    ada, bea, cy = clients(3)
    find(bea)
    playing = find(cy)
    find(ada)
    watching = visit(ada, f"{playing.path}watch/")
    assert "You will be called" in watching.text
    assert watching.values("data-lobby")


@pytest.mark.django_db(transaction=True)
def test_a_listed_table_shows_its_rules_and_which_seats_are_the_computers():
    ada, bea = clients(2)
    form = {"game": "three-handed", "seat_1": "open", "seat_2": "strong", "sweeps": "off"}
    ada.post("/new/", form | {"listed": "on", "name": "Ada"})
    assert "Ada, Mina (computer) Three-handed to 21 · no sweeps" in visit(bea, "/lobby/").text
    visit(bea, f"{Match.objects.get().get_absolute_url()}join/").press(bea, "Join")
    text = visit(Client(), "/lobby/").text
    assert "2 other people are here. 2 are playing." in text
    assert "Watch" in text


def test_waiting_at_a_second_table_closes_the_first(client, django_capture_on_commit_callbacks):
    find(client)
    with django_capture_on_commit_callbacks(execute=True):
        client.post("/new/", {"game": "royal", "seat_1": "open", "listed": "on"})
    assert Match.objects.get(status=Status.WAITING).game == "royal"


def test_strangers_get_a_minute_with_a_countdown():
    ada, bea = clients(2)
    find(ada)
    assert 55 <= int(find(bea).values("data-countdown")[0]) <= 60
    match = Match.objects.get()
    play_to(match, 8)
    let_pass(match, seconds=61)
    assert "Let the computer play" in visit(bea, match).text
    post(bea, match, "resign", seat=0)
    assert [seat.result for seat in state_of(match).seats] == ["lost", "won"]


def test_a_visitor_with_no_cookie_is_not_counted():
    for _ in range(3):
        Client().get("/lobby/")
    assert "Nobody else is here" in visit(Client(), "/lobby/").text


def test_one_setting_turns_the_lobby_off(client, settings):
    settings.LOBBY = False
    assert [client.get("/lobby/").status_code, client.post("/lobby/").status_code] == [404, 404]
    assert "/lobby/" not in visit(client, "/").markup
    assert "listed" not in visit(client, "/new/").values("name")
    response = client.post("/new/", {"game": "classic", "seat_1": "open", "listed": "on"})
    assert (response.status_code, Match.objects.count()) == (409, 0)


def test_a_crowd_costs_no_more_queries_and_is_asked_to_pause(client):
    def poll():
        _common.cache_clear()
        with CaptureQueriesContext(connection) as queries:
            page = Page(client.get(f"/rooms/{LOBBY_ID}/poll/", headers=HTMX))
        return len(queries), page

    guest_of(client)
    for token in "abc":
        find_opponent(entry=Entry(guest_with(token)))
    poll()
    few, _ = poll()
    until = timezone.now() + timedelta(minutes=1)
    room = lobby()
    Member.objects.bulk_create(Member(room=room, guest=n, present_until=until) for n in range(997))
    poll()
    many, page = poll()
    assert many == few
    assert page.values("data-pause") == ["100.0"]
    assert "1000 other people are here. 2 are playing." in page.text


def test_a_larger_game_lists_all_of_its_seats(client):
    page = visit(client, "/new/?listed")
    assert "Whoever joins from the lobby" in page.text
    assert page.markup.count('value="open" selected') == 3
