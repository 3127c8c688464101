"""Waiting for someone, and playing in their place."""

import pytest
from django.test import Client

from game.models import Match
from game.services.matches.resigning import resign
from tests.matches import guest_of, let_pass, play_to, share
from tests.pages import post, visit

pytestmark = pytest.mark.django_db


@pytest.fixture
def browsers():
    return [Client() for _ in range(4)]


def table(browsers, **settings):
    names = ["Ann", "Bob", "Cy", "Di"][: settings.get("players", 2)]
    return share(*map(guest_of, browsers, names), **settings)


def test_nobody_elses_doings_restart_the_wait(browsers):
    match = table(browsers, players=3, target=100)
    play_to(match, 48)
    post(browsers[0], match, "next-round", ply=48)
    let_pass(match, minutes=5)
    for name in ("next-round", "stand-in", "take-back"):
        post(browsers[2], match, name, ply=48)
    assert Match.objects.get().version == match.version + 4
    assert "Bob seems to be away" in visit(browsers[0], match).text


def test_a_turn_that_begins_with_a_deal_gets_its_whole_time(browsers):
    match = table(browsers, target=100)
    play_to(match, 48)
    let_pass(match, days=2)
    assert "seems to be away" not in visit(browsers[0], match).press(browsers[0], "Next round").text


def test_someone_who_comes_back_late_can_take_their_seat_and_their_turn(browsers):
    ann, bob = browsers[:2]
    match = table(browsers)
    let_pass(match, minutes=5)
    post(bob, match, "stand-in", seat=0)
    page = visit(ann, match)
    assert "computer" not in page.values("id")
    assert page.press(ann, "Take my seat back").phase == "your-turn"
    assert "seems to be away" not in visit(bob, match).text
    assert int(*visit(bob, match).values("data-idle-in")) <= 61


def test_a_score_sheet_does_not_promise_a_turn_that_the_computer_will_play(browsers):
    ann, bob = browsers[:2]
    match = table(browsers, target=100)
    play_to(match, 48)
    post(bob, match, "stand-in")
    post(ann, match, "next-round", ply=48)
    sheet = visit(bob, match)
    assert (sheet.phase, "your turn" in sheet.text.lower()) == ("round-over", False)
    assert "it is your turn" in sheet.press(bob, "Take my seat back").text


def test_an_absent_partner_is_marked(browsers):
    match = table(browsers, players=4, partners=True)
    post(browsers[2], match, "stand-in")
    assert "Cy partner, away" in visit(browsers[0], match).text


def test_a_stand_ins_moves_are_marked_one_by_one(browsers):
    ann, bob = browsers[:2]
    match = table(browsers)
    for name in ("stand-in", "computer", "take-back"):
        post(ann, match, name, ply=0)
    state = play_to(match, 5)
    log = visit(bob, match).text.partition("Deal 1 Ann")[2]
    assert (log.startswith(" (computer) "), log.count("(computer)")) == (True, 1)

    resign(state=state, seat=state.seats[1], by=state.seats[1])
    for _ in range(3):
        post(ann, match, "review-work")
    review = visit(ann, f"{match.get_absolute_url()}review/")
    assert review.text.count("In your place, the computer") == 1
    assert visit(ann, f"{match.get_absolute_url()}replay/1/").text.count("You (computer)") == 2
