"""The arrays that the evaluator reads must say what the engine says."""

from random import Random

import numpy as np
import pytest

from game import engine
from game.engine import DECK, PRESETS, Kind, Move, Rules, view_of
from game.engine.cards import CAPTORS, total_of
from game.engine.scoring import card_points
from game.mina import arrays
from game.mina.batches import after_move_array, batch_of, move_array
from game.mina.captures import largest_captures
from game.mina.evaluator import WEIGHTS, best_of_each, evaluator_for
from tests.engine.tables import cards, position
from tests.mina.games import round_of


@pytest.mark.parametrize(
    "rules",
    [
        *(PRESETS[preset] for preset in ("classic", "royal", "three-handed", "partnership")),
        Rules(players=4, partners=True, partner_builds=True, open_builds=True, courts="any"),
    ],
)
def test_a_foreseen_position_is_the_one_that_the_engine_reaches(rules):
    states = [replay.state for seed in (2, 3) for replay in round_of(rules, seed)]
    states = [state for state in states if sum(state.hands) != state.hand]
    plays = [(at, move) for at, state in enumerate(states) for move in engine.legal_moves(state)]
    sources, moves = zip(*plays, strict=True)
    assert {move.kind for move in moves} == set(Kind)

    before = batch_of([view_of(state, state.turn) for state in states])
    reached = [view_of(engine.play(states[at], move), states[at].turn) for at, move in plays]
    np.testing.assert_equal(
        after_move_array(
            before, np.array(sources), move_array(moves), rules.partner_to_build_for(0)
        ),
        batch_of(reached),
    )


@pytest.mark.parametrize("spades", ["majority", "pips", "each"])
def test_points_and_totals_agree_with_the_engine(spades):
    rules, rng = Rules(spades=spades), Random(1)
    sets = [sum(rng.sample(DECK, size)) for size in range(53)]
    assert list(arrays.points(rules, np.array(sets))) == [card_points(rules, some) for some in sets]
    assert list(arrays.total(np.array(sets))) == list(map(total_of, sets))


@pytest.mark.parametrize("royal", [False, True])
def test_a_haul_is_a_legal_capture_and_is_empty_only_if_there_is_none(royal):
    rng, empty = Random(1), position("/", rules={"royal": royal})
    for size in range(12):
        loose = sum(rng.sample(DECK, size))
        for value, haul in enumerate(
            largest_captures(empty.rules, np.array([loose]))[:, 0].tolist(), start=1
        ):
            spare = CAPTORS[value] & ~loose
            if spare and value not in (1, 14):
                state = empty._replace(hands=(spare & -spare, 0), loose=loose)
                can_capture = any(move.taken for move in engine.legal_moves(state))
                assert engine.is_legal(state, Move(Kind.CAPTURE, state.hand, haul)) == can_capture


def test_a_haul_takes_every_group_that_fits():
    assert largest_captures(Rules(), np.array([cards("AH 3C 4D 5S 7C 8D")]))[7] == cards(
        "AH 3C 5S 7C 8D"
    )


def test_the_best_of_each_list_is_found_and_ties_go_to_the_first():
    leads = np.array([1.0, 3.0, 3.0, -2.0, 5.0, 4.0])
    assert list(best_of_each(leads, ["abc", "d", "ef"])) == [1, 3, 4]


def test_classic_has_its_own_evaluator_at_any_target():
    assert evaluator_for(Rules(target=11)) is evaluator_for(Rules())
    assert evaluator_for(Rules(royal=True)) is not evaluator_for(Rules())


def test_the_weights_are_plain_arrays_under_2_mb():
    files = list(WEIGHTS.iterdir())
    assert 0 < sum(file.stat().st_size for file in files) < 2_000_000
    for file in files:
        with np.load(file, allow_pickle=False) as saved:
            assert {array.dtype.name for array in saved.values()} == {"float32"}
