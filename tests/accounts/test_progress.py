"""The profile's charts, and its costliest kind of mistake."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.profile.presenters import reviews
from accounts.profile.presenters.charts import Reading, chart_of
from accounts.profile.presenters.mistakes import KINDS
from game.lessons import lessons
from game.models import Match, Review
from tests.accounts.ratings import give_rating, leave, rated
from tests.conftest import DEAL
from tests.matches import play_to, start
from tests.pages import visit
from tests.review.reviews import TRAILS, abandon, reviewed, url
from tests.users import player_of, signed_in

CAPTURE, TRAIL = "capture 8S 3C 5H 8D", "trail 3H"


def profile(user):
    return visit(signed_in(user), "/accounts/profile/")


def graded(user, *choices, **settings):
    """A match of trails, whose review gives the user's choices these better moves and costs."""
    match = abandon(start(player_of(user), deal=DEAL, **settings), *TRAILS)
    entries = [
        {"ply": 2 * turn, "seat": 0, "best": best, "lead": 0, "cost": cost, "is_decisive": False}
        for turn, (best, cost) in enumerate(choices)
    ]
    minas = {"ply": 1, "seat": 1, "best": "build 9 4D 5H", "lead": 0, "cost": 9}
    Review.objects.create(seat=match.seats.first(), next_ply=6, entries=[*entries, minas])
    return match


@pytest.mark.parametrize(
    ("values", "top", "ticks", "heights"),
    [
        ([1200, 1364, 1290], None, [1400, 1350, 1300, 1250, 1200], [100, 18, 55]),
        ([1200, 1200], None, [1200, 1175, 1150], [0, 0]),
        ([100], 100, [100, 75, 50], [0]),
        ([0, 80], 100, [100, 75, 50, 25, 0], [100, 20]),
    ],
)
def test_a_charts_scale_holds_its_readings(values, top, ticks, heights):
    chart = chart_of([Reading(timezone.now(), value) for value in values], steps=(25, 50), top=top)
    assert [tick.value for tick in chart.ticks] == ticks
    assert [point.y for point in chart.points] == heights


def test_a_new_user_is_told_how_to_fill_the_charts(user):
    page = profile(user)
    assert "Play a rated match" in page.text
    assert "Review a match when it ends" in page.text
    assert "/new/?rated=on" in page.values("href")

    play_to(match := start(player_of(user), target=1))
    assert url(match) in profile(user).values("href")
    Review.objects.create(seat=match.seats.first(), next_ply=match.moves.count())
    assert url(match) not in profile(user).values("href")


def test_the_rating_is_charted_from_where_it_began(user):
    leave(rated(user))
    page = profile(user)
    assert page.values("data-rating") == ["1070"]
    assert "Provisional, after 1 rated match" in page.text
    leave(rated(user))
    charted = f"from 1200 to {user.rating.points}"
    assert any(charted in label for label in profile(user).values("aria-label"))


def test_accuracy_is_the_reviews_own(user):
    report = reviewed(abandon(start(player_of(user), deal=DEAL), *TRAILS[:2]))
    page = profile(user)
    assert page.values("data-accuracy") == [f"{report.accuracy:.0f}"]
    retry = url(report.state.match, "analysis", 0) + "?moves=hidden"
    assert retry in page.values("href")
    visit(signed_in(user), retry)


def test_the_kind_that_costs_most_is_not_the_commonest(user):
    graded(user, (TRAIL, 0.5), (TRAIL, 0.5), (CAPTURE, 0.1))
    worst = graded(user, (TRAIL, 0.5), (CAPTURE, 3.5), (CAPTURE, 1))
    page = profile(user)
    assert "Passing up a capture It happened 2 times in your recent reviews" in page.text
    assert "made up 75%" in page.text
    assert url(worst, "analysis", 2) + "?moves=hidden" in page.values("href")


def test_each_kind_of_mistake_has_a_lesson():
    assert {kind.lesson for kind in KINDS.values()} <= lessons().keys()


def test_a_game_with_more_points_does_not_outweigh_the_rest(user):
    graded(user, (CAPTURE, 3), spades="pips")
    graded(user, (TRAIL, 1))
    assert "Trailing the wrong card" in profile(user).text


def test_only_the_players_own_finished_and_sound_reviews_count(user):
    graded(user, (TRAIL, 0), (CAPTURE, 5)).moves.filter(ply=2).update(by_stand_in=True)
    unfinished, damaged = graded(user, (CAPTURE, 5)), graded(user, (CAPTURE, 5))
    Review.objects.filter(seat__match=unfinished).update(next_ply=5)
    Match.objects.filter(id=damaged.id).update(settings={"players": 9})
    page = profile(user)
    assert page.values("data-accuracy") == ["100"]
    assert "found no mistakes" in page.text


def test_only_the_latest_reviews_are_read_and_in_as_many_queries(user, monkeypatch):
    monkeypatch.setattr(reviews, "LATEST", 2)
    client = signed_in(user)

    def after(*costs):
        for cost in costs:
            graded(give_rating(user, 1200), (TRAIL, cost))
        with CaptureQueriesContext(connection) as queries:
            return visit(client, "/accounts/profile/").values("data-accuracy"), len(queries)

    (first, few), (last, many) = after(3), after(0.3, 0)
    assert (first, last, many) == (["0"], ["75"], few)


def test_the_ledger_and_the_controls_have_pages_of_their_own(user):
    play_to(start(player_of(user), target=1))
    client, page = signed_in(user), profile(user)
    onward = {"/matches/", "/leaderboard/", "/credit/", "/settings/", "/accounts/manage/"}
    assert onward <= set(page.values("href"))
    assert "/accounts/ledger/" in visit(client, "/credit/").values("href")
    assert "one round" in visit(client, "/accounts/ledger/").text
    controls = set(visit(client, "/accounts/manage/").values("href"))
    assert {"/accounts/data.json", "/accounts/delete/", "/accounts/email/"} <= controls
