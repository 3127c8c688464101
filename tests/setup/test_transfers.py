"""Moving a guest by a link, and a host's reissuing."""

from datetime import timedelta
from unittest import mock

import pytest
from django.test import Client
from django.utils import timezone

from game.engine import Rules
from game.lessons import lessons
from game.models import PuzzleAttempt, RuleSet, Seat
from game.services.rooms.rule_sets import save_rules
from tests.audits import faults_in, verify
from tests.matches import guest_of, let_pass, play_to, share, start, state_of, won_by
from tests.pages import Page, post, visit
from tests.races import at_once
from tests.rooms.rooms import (
    act,
    clients,
    fall_silent,
    member_of,
    room_of,
    seat,
    sit_down,
    standings,
)
from tests.setup.test_series import rematch
from tests.users import player_of, signed_in

pytestmark = pytest.mark.django_db


def page_of(client, match):
    return visit(client, f"{match.get_absolute_url()}other-browser/")


def link_of(client):
    (link,) = visit(client, "/you/other-browser/").values("data-link")
    return link


def test_a_link_works_once_and_the_old_browser_is_told():
    host, old, new, late = clients(4)
    match = share(guest_of(host), guest_of(old, "Bea"))
    link, copy = page_of(old, match).values("data-link")[0], link_of(old)
    for client in (old, host):
        assert "has not been used" in Page(client.post(link)).text
    question = visit(new, link)
    assert "Play on here as Bea?" in question.text
    assert state_of(match).seat_of(guest_of(old))
    assert [question.press(new, "Play on here").phase for _ in range(2)] == ["waiting"] * 2
    assert state_of(match).seat_of(guest_of(new)).name == "Bea"
    assert "Your seat has moved" in Page(old.get(match.get_absolute_url())).text
    assert not state_of(match).match.is_reissued

    old.post(link_of(new))
    assert state_of(match).seat_of(guest_of(old))
    for spent in (link, copy):
        assert "has been used" in Page(late.post(spent)).text


def test_everything_that_the_guest_has_moves():
    old, other, new = clients(3)
    room, solo = room_of(old, other), start(guest_of(old))
    save_rules(player=guest_of(old), name="Ours", rules=Rules(royal=True))
    PuzzleAttempt.objects.create(guest=guest_of(old).guest, puzzle="one")
    old.cookies.load(
        {"lessons": (done := f"{next(iter(lessons()))}=1"), "preferences": "portrait=QS"}
    )
    new.post(link_of(old))
    assert member_of(new, room).is_host
    assert state_of(solo).seat_of(guest_of(new))
    for model in (RuleSet, PuzzleAttempt):
        assert model.objects.get().guest == guest_of(new).guest
    assert [new.cookies[name].value for name in ("lessons", "preferences")] == [
        done,
        "portrait=QS",
    ]
    assert "nothing to move" in visit(Client(), "/you/other-browser/").text


def test_moving_between_two_matches_keeps_the_series():
    host, old, new = clients(3)
    match = share(guest_of(host, "Ada"), guest_of(old, "Bea"), target=1)
    play_to(match, choose=won_by(1))
    post(old, match, "rematch")
    new.post(link_of(old))
    match = rematch(match, host)
    assert "Series 1–0" in visit(new, match).text
    assert "Series 0–1" in visit(host, match).text


def test_a_link_opened_in_an_account_pays_as_signing_in_does(client, user):
    play_to(start(guest_of(client)), choose=won_by(0))
    signed_in(user).post(link_of(client))
    assert user.ledger.get().amount == 20
    verify()


def test_an_old_or_broken_link_says_so(client, match):
    link, later = link_of(client), timezone.now() + timedelta(minutes=61)
    assert "not whole" in Page(Client().post(f"{link[:-5]}/")).text
    with mock.patch("time.time", return_value=later.timestamp()):
        assert "over an hour old" in Page(Client().post(link)).text


@pytest.mark.django_db(transaction=True)
def test_of_two_browsers_at_once_one_gets_the_guest(client, match):
    link = link_of(client)
    statuses = at_once(*[lambda: Client().post(link).status_code] * 2)
    assert sorted(statuses) == [302, 409]


def test_a_reissue_is_told_to_everyone_and_forgoes_the_bonus(user):
    host, old, new = signed_in(user), Client(), Client()
    match = share(player_of(user), guest_of(old, "Bea"))
    page = page_of(host, match)
    links = [page.press(host, "Reissue Bea").values("data-link") for _ in range(2)]
    assert post(old, match, "move", ply=0).status_code == 404
    assert "reissued" in Page(old.get(match.get_absolute_url())).text
    new.post(links[0][0])
    for client in (host, new):
        assert "Bea’s seat was reissued" in visit(client, match).text
    assert not page_of(host, match).values("data-link")
    play_to(match, choose=won_by(0))
    assert user.ledger.get().amount == 10
    assert faults_in(match) == []


def test_a_reissue_takes_the_series_and_nothing_else():
    host, old, new = clients(3)
    solo = start(guest_of(old))
    first = share(guest_of(host), guest_of(old, "Bea"), target=1)
    play_to(first, choose=won_by(1))
    second = rematch(first, host, old)
    new.post(page_of(host, second).press(host, "Reissue Bea").values("data-link")[0])
    assert {one.match for one in Seat.objects.of(guest_of(new))} == {first, second}
    assert [one.match for one in Seat.objects.of(guest_of(old))] == [solo]


@pytest.mark.parametrize("where", ["private", "lobby", "room"])
def test_nobody_but_a_host_reissues_the_seat_of_a_player_who_is_away(where):
    first, second = clients(2)
    if where == "private":
        match = share(guest_of(first), guest_of(second))
    elif where == "room":
        seat(first, room := room_of(first, second))
        (match,) = sit_down(room)
    else:
        for client in (first, second):
            client.post("/lobby/")
        match = Seat.objects.of(guest_of(first)).get().match
    for away, other in [(first, second), (second, first)][: 1 + (where == "lobby")]:
        post(away, match, "stand-in")
        let_pass(match, minutes=6)
        number = state_of(match).seat_of(guest_of(away)).number
        assert "Reissue" not in page_of(other, match).text
        assert post(other, match, "other-browser", seat=number).status_code == 409


def test_an_account_signs_in_and_is_never_reissued(user, client):
    match = share(guest_of(client), player_of(user))
    post(signed_in(user), match, "stand-in")
    assert post(client, match, "other-browser", seat=1).status_code == 409


@pytest.mark.parametrize("has_entered_again", [False, True])
def test_a_reissued_member_keeps_their_place_name_and_wins(has_entered_again):
    host, old, new = clients(3)
    room = room_of(host, old)
    seat(host, room)
    (match,) = sit_down(room)
    play_to(match, choose=won_by(state_of(match).seat_of(guest_of(old)).number))
    seat(host, room)
    (match,) = sit_down(room)
    number = state_of(match).seat_of(guest_of(old)).number
    assert post(host, match, "other-browser", seat=number).status_code == 409
    if has_entered_again:
        new.post(room.get_absolute_url(), {"name": "Bea"})
    post(old, match, "stand-in")
    new.post(page_of(host, match).press(host, "Reissue Bea").values("data-link")[0])
    assert standings(room) == {"Ada": (0, 1), "Bea": (1, 1)}
    assert member_of(new, room).name == state_of(match).seat_of(guest_of(new)).name == "Bea"


def test_between_matches_the_host_reissues_a_member_who_is_away():
    host, old, new = clients(3)
    room = room_of(host, old)
    fields = {"member": member_of(old, room).id, "manage": ""}
    assert "Only a guest who is away" in act(host, room, "reissue", **fields).text
    fall_silent(old)
    (link,) = act(host, room, "reissue", **fields).values("data-link")
    assert "has not been used" in Page(host.post(link)).text
    assert visit(new, link).press(new, "Play on here").path == room.get_absolute_url()
    assert member_of(new, room).name == "Bea"
