import pytest
from django.test import Client

from game import engine, mina
from game.mina.advice.review import Grade, levels
from game.models import Review, Seat
from game.services.learning import reviews
from tests.matches import greedy, guest_of, play_to, share, start, state_of
from tests.pages import Page, post, visit
from tests.review.reviews import TRAILS, abandon, reviewed, url

pytestmark = pytest.mark.django_db


def given_grades(match, costs):
    """A finished review in which the choices at these plies cost this much."""
    state = state_of(match)
    entries = []
    for ply, cost in costs.items():
        round_ = state.rounds[ply // 48]
        turn = state.replay_of(round_).turns[ply % 48]
        entries.append(Grade(ply, turn.seat, turn.move, lead=1, cost=cost).as_dict())
    Review.objects.create(seat=state.seats[0], next_ply=state.ply, entries=entries)
    return reviewed(match)


def test_looking_at_a_review_changes_nothing(client, match):
    page = visit(client, url(abandon(match, *TRAILS)))
    assert "Reviewed 0 of 6 moves" in page.text
    assert client.get(url(match, "review-work")).status_code == 405
    assert not Review.objects.exists()


def test_a_live_match_has_no_review(client, match):
    assert client.get(url(match)).status_code == 409
    assert post(client, match, "review-work").status_code == 409
    assert not Review.objects.exists()


def test_a_stranger_finds_nothing_even_if_the_replay_is_shared(match):
    reviewed(abandon(match, TRAILS[0]))
    match.is_public = True
    match.save()
    stranger = Client()
    assert stranger.get(url(match)).status_code == 404
    assert post(stranger, match, "review-work").status_code == 404


def test_each_player_gets_their_own_choices(client, friend):
    match = share(guest_of(client, "Ann"), guest_of(friend, "Bob"))
    play_to(match, 2)
    abandon(match)
    assert list(reviewed(match, seat=1).own_grades) == [1]
    assert "Every choice" in visit(friend, url(match)).text
    assert "Reviewed 0 of 2" in visit(client, url(match)).text


def test_the_first_slice_shows_a_result_and_asks_for_the_next(client, match, monkeypatch):
    monkeypatch.setattr(reviews, "SLICE", 1)
    page = Page(post(client, abandon(match, *TRAILS), "review-work"))
    assert "Reviewed 1 of 6 moves" in page.text
    assert "You trailed 10♦" in page.text
    assert page.values("hx-post") == [url(match, "review-work")]


def test_without_a_script_one_press_runs_several_slices(client, match, monkeypatch):
    monkeypatch.setattr(reviews, "SLICE", 1)
    monkeypatch.setattr("game.pages.review.views.SLICES_A_PRESS", 2)
    page = visit(client, url(abandon(match, *TRAILS[:3]))).press(client, "Start")
    assert "Reviewed 2 of 3 moves" in page.text

    page = page.press(client, "Continue")
    assert "Your costliest decision" in page.text
    assert "no result to split" in page.text
    assert page.values("hx-post") == []


@pytest.mark.parametrize("is_dealt", [True, False])
def test_a_match_with_no_moves_has_nothing_to_grade(client, is_dealt):
    match = abandon((start if is_dealt else share)(guest_of(client)))
    assert "nothing to grade" in visit(client, url(match)).text
    assert "nothing to grade" in Page(post(client, match, "review-work")).text


def test_a_stand_ins_moves_are_owned_up_to(client, match):
    assert "while you were away" not in visit(client, url(abandon(match))).text
    Seat.objects.update(stand_in_moves=2)
    assert "The computer made 2 moves for you" in visit(client, url(match)).text


def test_a_whole_match_is_reviewed_to_its_final_margin(client):
    match = start(guest_of(client), players=4, partners=True, royal=True, spades="pips", target=1)
    state = play_to(match)
    ours, theirs = engine.score_round(state.replay.state).totals

    report = reviewed(match)

    amounts = [float(bar.amount.replace("−", "-")) for bar in report.luck_and_play.parts]
    assert sum(amounts) == pytest.approx(ours - theirs)
    assert report.chart.spots[-1].reading.lead == ours - theirs
    assert {grade.seat for grade in report.review.grades()} == {0, 1, 2, 3}
    assert "Partner’s play" in visit(client, url(match)).text


@pytest.mark.parametrize("settings", [{"players": 3}, {"players": 4}, {"draw": True}])
def test_other_games_are_reviewed(client, settings):
    match = start(guest_of(client), **settings)
    play_to(match, 1)
    assert 0 in reviewed(abandon(match)).own_grades
    assert "Every choice" in visit(client, url(match)).text


def test_the_three_costliest_are_offered_worst_first_and_numbered_on_the_chart(client, match):
    play_to(match, 12, choose=greedy)
    report = given_grades(abandon(match), {0: 0.4, 1: 9, 2: 2, 4: 0.1, 8: 1, 10: 0.5})

    assert [choice.ply for choice in report.costliest] == [2, 8, 10]
    marks = {spot.reading.ply - 1: spot.reading.rank for spot in report.chart.marks}
    assert marks == {2: 1, 8: 2, 10: 3, 0: None}
    links = visit(client, url(match)).values("href")
    offered = [ply for ply in range(12) if f"{url(match, 'analysis', ply)}?moves=hidden" in links]
    assert offered == [0, 2, 4, 8, 10]
    assert url(match, "replay", 5) in links
    tried = f"{url(match, 'analysis', 2)}?moves=hidden&line={match.moves.get(ply=2).notation}"
    assert f"{url(match, 'analysis', 8)}?moves=hidden" in visit(client, tried).values("href")


def test_an_unfinished_round_is_charted_but_left_out_of_the_split(match):
    first = play_to(match, 50).rounds[0].points
    report = given_grades(abandon(match), {0: 1, 1: 3, 49: 5})

    margin = first[0] - first[1]
    assert [spot.reading.lead for spot in report.chart.spots] == [0, 1, margin, margin + 1]
    assert [bar.amount for bar in report.luck_and_play.parts[:2]] == ["−1.0", "+3.0"]


@pytest.mark.parametrize(("asked", "ply"), [("", 0), ("2", 49), ("99", 49), ("x", 0)])
def test_choices_are_listed_a_round_at_a_time(client, match, asked, ply):
    play_to(match, 50)
    given_grades(abandon(match), {0: 0, 49: 0})
    page = visit(client, f"{url(match)}?round={asked}")
    links = page.values("href")
    assert [one for one in (0, 49) if url(match, "replay", one + 1) in links] == [ply]
    assert f"?round={1 if ply else 2}#choices-title" in links


def test_a_long_matchs_chart_keeps_the_scores_and_the_costliest(match, monkeypatch):
    monkeypatch.setattr("game.pages.review.presenters.report._MOST_ROUNDS_CHARTED_IN_FULL", 1)
    play_to(match, 50)
    report = given_grades(abandon(match), {0: 0.4, 2: 2, 4: 0.1, 8: 1, 10: 0.5})
    assert [spot.reading.ply for spot in report.chart.spots] == [0, 3, 9, 11, 48]


@pytest.mark.parametrize(
    ("cost", "said"),
    [(0, "like Mina’s expert"), (0.1, "like Mina’s casual"), (0.2, "below Mina’s beginner")],
)
def test_an_accuracy_is_likened_to_a_level(client, match, monkeypatch, cost, said):
    means = {"beginner": 70, "casual": 80, "strong": 90, "expert": 99}
    monkeypatch.setattr(levels, "level_accuracies", lambda: means)
    given_grades(abandon(match, TRAILS[0]), {0: cost})
    assert said in visit(client, url(match)).text


def test_every_level_has_a_measured_accuracy():
    assert tuple(levels.level_accuracies()) == mina.LEVELS


def test_the_results_button_has_the_accuracy_once_it_is_known(client, match):
    page = visit(client, abandon(match, TRAILS[0]))
    assert "accuracy" not in page.text
    assert "button" in next(one["class"] for one in page.elements if one.get("href") == url(match))
    given_grades(match, {0: 0.3})
    assert "Review 50% accuracy" in visit(client, match).text


def test_the_replay_and_the_analysis_lead_back_to_their_round(client, match):
    play_to(match, 50)
    given_grades(abandon(match), {0: 0, 49: 0})
    for page in (url(match, "replay", 50), url(match, "analysis", 49)):
        assert f"{url(match)}?round=2#move-50" in visit(client, page).values("href")
