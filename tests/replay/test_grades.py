import pytest
from django.test import Client

from game.engine import parse_move
from game.mina.advice.review import Grade
from game.models import Review
from game.services.matches.playing import play_computer
from game.services.matches.resigning import set_stand_in
from game.services.matches.sharing import share_replay
from tests.matches import guest_of, play_to, share, state_of
from tests.pages import visit
from tests.review.reviews import TRAILS, abandon, reviewed, url

pytestmark = pytest.mark.django_db


def step(client, match, ply):
    return visit(client, url(match, "replay", ply))


def has_grade(page):
    return "grade" in page.values("id")


def graded_as(match, best, cost, *, is_decisive=False):
    entry = Grade(0, 0, parse_move(best), 0, cost, is_decisive).as_dict()
    Review.objects.create(seat=match.seats.first(), next_ply=1, entries=[entry])


def test_each_own_choice_has_the_reviews_grade(client, match):
    report = reviewed(abandon(match, *TRAILS[:3]))
    assert [choice.move_number for choice in report.choices] == [1, 3]
    for choice in report.choices:
        assert f"verdict--{choice.verdict}" in step(client, match, choice.move_number).markup
    assert not any(has_grade(step(client, match, ply)) for ply in (0, 2))

    why = url(match, "analysis", 0)
    assert why in step(client, match, 1).values("href")
    assert "Played in the match." in visit(client, why).text


@pytest.mark.parametrize(
    ("best", "cost", "is_decisive", "words"),
    [
        ("capture 8S 8D", 2, False, "Blunder. It costs about 2.0 points. Better: take 8♦ with 8♠."),
        ("build 8 3H 5H", 0.4, False, "about 0.4 points. Better: build 8 with 3♥ on 5♥. See why"),
        ("trail KD", 0.1, False, "Good move. Better: trail K♦."),
        ("trail KD", 0, True, "Blunder. It changes how the match ends. Better: trail K♦."),
    ],
)
def test_the_better_move_is_named(client, match, best, cost, is_decisive, words):
    graded_as(abandon(match, *TRAILS), best, cost, is_decisive=is_decisive)
    assert words in step(client, match, 1).text


def test_nothing_is_better_than_the_best(client, match):
    graded_as(abandon(match, TRAILS[0]), "trail KD", 0.01)
    text = step(client, match, 1).text
    assert "Best move." in text
    assert "Better" not in text
    assert "This match was closed" in text


def test_an_unfinished_review_is_taken_up_but_a_look_writes_nothing(client, match):
    page = step(client, abandon(match, *TRAILS), 1)
    assert "Open the review to grade this move" in page.text
    assert url(match, "review-work") in page.values("hx-post")
    assert not Review.objects.exists()
    Review.objects.create(seat=match.seats.first(), next_ply=len(TRAILS))
    assert url(match, "review-work") not in step(client, match, 1).values("hx-post")


def test_a_grade_is_for_its_own_player_alone(client, friend):
    match = share(guest_of(client), guest_of(friend))
    play_to(match, 2)
    reviewed(abandon(match))
    share_replay(state=state_of(match), is_public=True)

    def graded_for(visitor):
        return [has_grade(step(visitor, match, ply)) for ply in (1, 2)]

    assert (graded_for(client), graded_for(friend)) == ([True, False], [False, True])
    assert graded_for(Client()) == [False, False]
    assert "/review/" not in step(Client(), match, 1).markup


def test_a_stand_ins_move_is_marked_as_one_and_has_no_grade(client):
    match = share(guest_of(client), guest_of(Client()))
    host = state_of(match).seats[0]
    set_stand_in(state=state_of(match), seat=host, by=host, is_wanted=True)
    play_computer(state=state_of(match), ply=0)
    reviewed(abandon(match))
    assert not has_grade(step(client, match, 1))
    assert ["(computer)" in step(client, match, ply).text for ply in (0, 1)] == [False, True]


def test_a_forced_move_waits_for_no_grade(client, match):
    moves = ["capture 8S 5H 3C 8D", "trail QS", "trail KD", "trail 9C", "trail TD", "trail 4D"]
    abandon(match, *moves, "trail 3H")
    assert [has_grade(step(client, match, ply)) for ply in (5, 7)] == [True, False]
