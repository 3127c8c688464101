from random import Random

import pytest

from game import engine
from game.engine import PRESETS, Replay, Rules, candidate_moves, parse_move, write_move
from game.engine.cards import each, union
from game.mina.advice.review import (
    Grade,
    Moment,
    Verdict,
    accuracy_of,
    costliest,
    grade_some,
    moments_of,
    regrade,
    split_of,
)
from game.mina.advice.review.ranking import ranking_of
from game.mina.advice.solving import solved_shortfalls
from tests.engine.tables import crowded, opening, position
from tests.matches import greedy
from tests.mina.games import last_deal, opening_with, round_of

ANY_MOVE = parse_move("trail 2C")


def moment(state, move):
    return Moment(0, Replay(state).view(), parse_move(move))


def graded(state, move):
    (grade,), _ = grade_some([moment(state, move)], budget=1)
    return grade


def costing(cost, seat=0, **fields):
    return Grade(0, seat, ANY_MOVE, lead=0, cost=cost, **fields)


def test_a_partial_capture_that_mina_never_considers_is_priced():
    state = position("TS 4C / KH QH", "TD 9C AH 7C 3D JS", stock="2C 2D 5C 5D 6C 6D 8C 8D")
    partial = "capture TS 7C 3D"
    assert parse_move(partial) not in candidate_moves(state)

    grade = graded(state, partial)

    assert grade.verdict(state.rules).is_fault
    assert write_move(grade.best) == "capture TS AH 3D 7C 9C TD"
    assert graded(state, write_move(grade.best)).cost == 0


def test_a_forced_move_is_not_graded():
    only_a_trail = moment(position("4C / KH", "9D"), "trail 4C")
    assert grade_some([only_a_trail], budget=1) == ([], None)


@pytest.mark.parametrize("game", ["classic", "draw", "partnership"])
def test_swapping_hidden_cards_changes_no_grade(game):
    state = opening(PRESETS[game], seed=3)
    hidden = [*state.stock, *each(union(state.hands) ^ state.hand)]
    Random(1).shuffle(hidden)
    hands = [
        hand if seat == state.turn else union(hidden.pop() for _ in range(4))
        for seat, hand in enumerate(state.hands)
    ]
    swapped = state._replace(hands=tuple(hands), stock=tuple(hidden))
    turns = Replay(state).play(candidate_moves(state)[-1]).turns

    true, other = (grade_some(moments_of(one, turns), 1).grades for one in (state, swapped))

    assert swapped.hands != state.hands
    assert len(true) == 1
    assert true == other


def test_slices_stop_at_their_budget_and_add_up_to_the_whole():
    history = round_of(Rules(), 0)
    moments = list(moments_of(history[0].state, history[2].turns))

    first, next_ply = grade_some(moments, budget=1)
    rest, end = grade_some(moments[next_ply:], budget=1000)

    assert (len(first), end) == (1, None)
    assert first + rest == grade_some(moments, budget=1000).grades


def test_a_table_of_51_cards_is_graded():
    state = crowded("TS")
    assert graded(state, "trail TS").verdict(state.rules) is Verdict.BLUNDER


def test_the_last_deal_is_priced_exactly():
    state = last_deal("AS KS / 9C 8C", "AH 5D", pile="")
    # Both aces go to the last capturer: two points fewer for you, and two more for her.
    assert graded(state, "trail AS").cost == 4


def test_in_the_last_deal_the_match_comes_before_the_round():
    """The capture is a point better for the round, but lets her reach 21. The build doesn't."""
    state = last_deal("3C 2S 2D / 5D 3D 3H", "AH AC", pile="")
    capture, build = "capture 2S AH AC", "build 2 2S AH AC"
    assert (graded(state, capture).cost, graded(state, build).cost) == (0, 1)

    state = state._replace(scores=(0, 12))
    assert graded(state, build).verdict(state.rules) is Verdict.BEST
    assert graded(state, capture).is_decisive
    assert graded(state, capture).verdict(state.rules) is Verdict.BLUNDER


@pytest.mark.parametrize(("scores", "is_fault"), [((0, 0), True), ((20, 5), False)])
def test_making_sure_of_the_point_that_wins_the_match_is_no_fault(scores, is_fault):
    state = opening_with("5C 7H 9C TD", "AC 5D TH KH", scores=scores)
    played, build = moment(state, "capture TD TH"), parse_move("build 10 9C AC TH")

    assert graded(state, "capture TD TH").verdict(state.rules).is_fault == is_fault
    # Nor is it when priced against the move that wins more points.
    other = played._replace(move=build)
    grade = regrade(other, Grade(0, 0, build, lead=0, cost=0), played.move)
    assert grade.verdict(state.rules).is_fault == is_fault


def test_another_try_is_priced_against_the_same_better_move():
    state = last_deal("AS KS / 9C 8C", "AH 5D", pile="")
    played, grade = moment(state, "trail AS"), graded(state, "trail AS")

    assert regrade(played, grade, played.move) == grade
    assert regrade(played, grade, grade.best).cost == 0


@pytest.mark.parametrize(
    ("cost", "classic", "spade"),
    [
        (0.04, "best", "best"),
        (0.2, "good", "good"),
        (0.26, "inaccuracy", "good"),
        (0.7, "mistake", "good"),
        (1.5, "blunder", "inaccuracy"),
        (6, "blunder", "blunder"),
    ],
)
def test_thresholds_widen_with_the_points_in_a_round(cost, classic, spade):
    assert costing(cost).verdict(PRESETS["classic"]) == classic
    assert costing(cost).verdict(PRESETS["spade"]) == spade


def test_accuracy_halves_with_each_inaccuracy():
    assert accuracy_of(Rules(), [costing(0), costing(0.3), costing(0.6)]) == pytest.approx(175 / 3)


def test_the_costliest_are_faults_only_and_a_lost_match_comes_first():
    decisive, big, small = costing(0, is_decisive=True), costing(3), costing(0.4)
    assert costliest(Rules(), [small, costing(0.1), big, decisive]) == [decisive, big, small]


def test_a_grade_is_stored_in_the_notation():
    grade = Grade(5, 1, greedy(Replay(position("8S / KH", "5H 3C")).view()), -0.5, 1.25)
    assert grade.as_dict()["best"] == "capture 8S 3C 5H"
    assert Grade.from_dict(grade.as_dict()) == grade


@pytest.mark.parametrize(
    ("game", "points", "parts"),
    [
        ("classic", [8, 3], (-1, 0, 2, 4)),
        ("three-handed", [6, 4, 1], (-1, 0, 3, 1.5)),
        ("partnership", [3, 8], (-1, -4, 10, -10)),
    ],
)
def test_luck_is_the_margin_that_nobodys_play_accounts_for(game, points, parts):
    rules = engine.PRESETS[game]
    grades = [costing(2**seat, seat) for seat in range(rules.players)]
    assert split_of(rules, 0, points, grades) == parts


def test_a_ranking_marks_the_move_that_leads_the_round_and_loses_the_match():
    seen = Replay(last_deal("3C 2S 2D / 5D 3D 3H", "AH AC", pile="", scores=[0, 12])).view()
    ranked = {engine.write_move(one.move): one for one in ranking_of(seen, 42, None).moves}
    capture, build = ranked["capture 2S AH AC"], ranked["build 2 2S AH AC"]
    assert capture.lead > build.lead
    assert (capture.is_decisive, capture.is_close, build.is_decisive) == (True, False, False)


def test_moves_solved_together_fall_as_short_as_each_does_alone():
    seen = Replay(last_deal("3C 2S 2D / 5D 3D 3H", "AH AC", pile="", scores=[0, 12])).view()
    moves, best = list(engine.legal_moves(seen)), engine.parse_move("build 2 2S AH AC")
    together = solved_shortfalls(seen, moves, best)
    assert together == {move: solved_shortfalls(seen, [move], best)[move] for move in moves}
    assert together[best].points == 0
    assert {shortfall.is_decisive for shortfall in together.values()} == {True, False}
