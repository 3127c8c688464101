from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.utils import timezone

from game import engine
from game.mina.advice.review import Grade
from game.models import Mistake, Move
from game.services.learning.puzzles import answer_mistake, keep_mistakes
from tests.conftest import DEAL
from tests.learn.puzzles import BEST, make, mistake_in, mistakes_due
from tests.matches import guest_of, start
from tests.pages import visit
from tests.review.reviews import SWEEP_ON_OFFER, TRAILS, abandon, reviewed

PLAYED = engine.parse_move(TRAILS[0])


@pytest.fixture
def mistake(match):
    return mistake_in(match)


@pytest.fixture
def page(client, mistake):
    return visit(client, f"/puzzles/mistakes/{mistake.id}/")


def days_until_due():
    return (Mistake.objects.get().due_on - timezone.localdate()).days


@pytest.mark.parametrize(("target", "heading"), [(21, "PointsMatch, to 21You"), (1, "PointsYou")])
def test_only_a_full_match_has_a_score_to_reach(db, client, target, heading):
    mistake = mistake_in(start(guest_of(client), deal=DEAL, target=target))
    text = visit(client, f"/puzzles/mistakes/{mistake.id}/").text
    assert heading.replace(" ", "") in text.replace(" ", "")


def test_a_review_keeps_the_players_own_mistakes(db, client):
    match = start(guest_of(client), deal=SWEEP_ON_OFFER)
    report = reviewed(abandon(match, *TRAILS[:2]))
    assert report.own_grades[0].verdict(match.rules) == "blunder"
    assert [mistake.ply for mistake in Mistake.objects.of(guest_of(client))] == [0]
    assert "1 position to try again" in visit(client, "/puzzles/").text


@pytest.mark.parametrize(
    ("seat", "cost", "by_stand_in", "kept"),
    [(0, 0.7, False, 1), (0, 0.6, False, 0), (1, 2, False, 0), (0, 2, True, 0)],
)
def test_only_a_real_mistake_of_ones_own_is_kept(mistake, seat, cost, by_stand_in, kept):
    review = mistake.review
    mistake.delete()
    Move.objects.update(by_stand_in=by_stand_in)
    keep_mistakes(review=review, grades=[Grade(0, seat, BEST, lead=0, cost=cost)] * 2)
    assert Mistake.objects.count() == kept


def test_it_shows_only_what_was_seen_and_only_to_its_player(page):
    assert set(page.values("data-card")) == {"8S", "3H", "KD", "TD", "5H", "3C", "8D", "JC"}
    assert (page.offers, page.selected) == ([], set())
    assert "’s hand" not in page.text
    for send in (Client().get, Client().post):
        assert send(page.path, {"show": "on"}).status_code == 404


def test_a_right_first_answer_retires_it(client, page):
    assert mistakes_due(guest_of(client)) == 1
    assert "it won’t come back" in make(client, page, BEST).text
    assert mistakes_due(guest_of(client)) == 0
    assert "You have solved them all" in visit(client, "/puzzles/").text


def test_after_a_miss_it_comes_back_even_if_a_second_try_finds_it(client, page):
    for _ in range(2):
        assert "That is what you played" in make(client, page, PLAYED).text
    assert "It comes back on" in make(client, page, BEST).text
    assert (Mistake.objects.get().solved_at, days_until_due()) == (None, 1)
    assert "That is all for today" in visit(client, "/puzzles/").text


def test_an_answer_is_graded_as_in_the_analysis_which_is_offered_afterwards(client, match, page):
    analysis = f"{match.get_absolute_url()}analysis/0/"
    missed = make(client, page, PLAYED)
    assert "That costs about 2 points." in missed.text
    assert analysis not in missed.values("href")
    assert analysis in make(client, page, BEST).values("href")


def test_being_shown_is_a_miss_but_an_illegal_move_is_not(client, page):
    page.press(client, "Capture", card="8S", table="JC")
    assert days_until_due() == 0
    assert "The better move" in page.press(client, "Show me").text
    assert days_until_due() == 1


def test_the_intervals_grow(mistake):
    intervals = []
    for _ in range(7):
        answer_mistake(mistake=mistake, is_right=False)
        intervals.append(days_until_due())
        Mistake.objects.update(due_on=timezone.localdate() - timedelta(days=2))
    assert intervals == [1, 3, 7, 14, 30, 60, 60]


def test_reviews_from_before_there_were_puzzles_give_their_mistakes(client, mistake):
    review = mistake.review
    mistake.delete()
    upgrade = import_module("game.migrations.0005_puzzles").keep_reviewed_mistakes
    for cost, kept in [("damaged", 0), (0.6, 0), (0.7, 1)]:
        review.entries[0]["cost"] = cost
        review.save()
        upgrade(apps, SimpleNamespace(connection=connection))
        assert Mistake.objects.of(guest_of(client)).count() == kept
