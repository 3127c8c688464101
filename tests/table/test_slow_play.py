"""A table that is played over days."""

from datetime import timedelta

import pytest

from game.models import Match, Seat
from tests.clock import at
from tests.matches import guest_of, over_days, play_to, share
from tests.pages import post, visit

MONDAY, TUESDAY, WEDNESDAY = (f"2027-03-0{day}T09:30" for day in (1, 2, 3))


@pytest.fixture
def table(db, client, friend):
    with at(MONDAY):
        return over_days(share(guest_of(client, "Ann"), guest_of(friend, "Bob")))


def play_on(day, match, ply):
    before = match.moves.count()
    with at(day):
        play_to(match, ply)
    match.moves.filter(ply__gte=before).update(played_at=f"{day}Z")


def test_whoever_waits_is_told_when_they_moved_and_that_they_may_go(client, table):
    play_on(MONDAY, table, 1)
    with at(TUESDAY):
        text = visit(client, table).text
    assert "Last move · 1 Mar, 09:30 You" in text
    assert "It is safe to close this page. Tell me when it’s my turn" in text


def test_whoever_comes_back_is_shown_the_move_and_the_phrase_they_missed(client, friend, table):
    play_on(MONDAY, table, 1)
    play_on(TUESDAY, table, 2)
    with at(TUESDAY):
        post(friend, table, "say", phrase="hello")
    with at(WEDNESDAY):
        text = visit(client, table).text
    assert "While you were away · 2 Mar, 09:30 Bob" in text
    assert "Bob: “Hello”" in text
    assert "safe to close" not in text


def test_a_stand_ins_moves_count_as_missed(client, table):
    play_on(MONDAY, table, 1)
    play_on(TUESDAY, table, 6)
    table.moves.filter(seat=0, ply__gt=0).update(by_stand_in=True)
    Seat.objects.filter(match=table, number=0).update(has_stand_in=True)
    with at(WEDNESDAY):
        assert "5 moves while you were away" in visit(client, table).text


def test_a_match_at_one_sitting_says_none_of_it(db, client, friend):
    match = share(guest_of(client), guest_of(friend))
    play_to(match, 1)
    text = visit(client, match).text
    assert "Last move" not in text
    assert "safe to close" not in text


@pytest.mark.parametrize(
    ("sent", "wait"),
    [
        ({"when": "now", "idle_limit": 604800}, timedelta(minutes=5)),
        ({"when": "days"}, timedelta(weeks=1)),
        ({"when": "days", "idle_limit": 300}, timedelta(weeks=1)),
        ({"when": "days", "idle_limit": 86400}, timedelta(days=1)),
        ({"idle_limit": 86400}, timedelta(days=1)),
    ],
)
def test_an_invitation_asks_when_and_remembers(db, client, sent, wait):
    assert "now" in visit(client, "/new/?friend").selected
    client.post("/new/", {"game": "classic", "seat_1": "open", **sent})
    assert Match.objects.get().idle_limit == wait
    assert sent.get("when", "days") in visit(client, "/new/?friend").selected
