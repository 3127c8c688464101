"""The arrays that the judge reads must say what the engine says."""

from random import Random

import numpy as np
import pytest

from game import engine
from game.engine import DECK, PRESETS, Kind, Move, Rules, view_of
from game.engine.cards import total_of
from game.engine.scoring import card_points
from game.mina.evaluation import arrays
from game.mina.evaluation.batches import after_moves, batch_of, move_array
from game.mina.evaluation.captures import largest_captures
from game.mina.evaluation.hand_reader import no_leanings
from game.mina.evaluation.positions import Positions, best_of_each
from game.mina.evaluation.prices import prices_for
from game.mina.evaluation.weights import SHIPPED, shipped
from tests.engine.tables import cards, opening, position
from tests.mina.games import round_of, view


@pytest.mark.parametrize(
    "rules",
    [
        *PRESETS.values(),
        Rules(players=4, partners=True, partner_builds=True, open_builds=True, courts="any"),
    ],
)
def test_a_foreseen_position_is_the_one_that_the_engine_reaches(rules):
    for state, _ in round_of(rules, 2):
        if sum(state.hands) == state.hand or (rules.draw and state.stock):
            continue
        moves, before = engine.candidate_moves(state), batch_of([view(state)])
        reached = [view_of(engine.play(state, move), state.turn) for move in moves]
        foreseen = after_moves(before, np.zeros(len(moves), int), move_array(moves))
        np.testing.assert_equal(foreseen, batch_of(reached))


@pytest.mark.parametrize("spades", ["majority", "pips", "each"])
def test_points_and_totals_agree_with_the_engine(spades):
    rules, rng = Rules(spades=spades), Random(1)
    sets, prices = (
        [sum(rng.sample(DECK, size)) for size in range(53)],
        prices_for(view(opening(rules, 1))),
    )
    assert list(prices.points(np.array(sets))) == [card_points(rules, some) for some in sets]
    assert list(arrays.total(np.array(sets))) == list(map(total_of, sets))


@pytest.mark.parametrize("rules", [{}, {"royal": True}, {"tradition": "finnish"}])
def test_the_largest_capture_is_legal_and_is_empty_only_if_there_is_none(rules):
    rng, empty = Random(1), position("/", rules=rules)
    for size in range(12):
        loose = sum(rng.sample(DECK, size))
        by_value = largest_captures(empty.rules, np.array([loose]))[:, 0].tolist()
        for value, taken in enumerate(by_value, start=1):
            spare = empty.rules.in_force.values.captors[value] & ~loose
            if spare and empty.rules.values_of(card := spare & -spare) == (value,):
                state = empty._replace(hands=(card, 0), loose=loose)
                can_capture = any(move.taken for move in engine.legal_moves(state))
                assert engine.is_legal(state, Move(Kind.CAPTURE, card, taken)) == can_capture


def test_the_largest_capture_takes_every_group_that_fits():
    assert largest_captures(Rules(), np.array([cards("AH 3C 4D 5S 7C 8D")]))[7] == cards(
        "AH 3C 5S 7C 8D"
    )


def test_the_best_of_each_list_is_found_and_ties_go_to_the_first():
    leads = np.array([1.0, 3.0, 3.0, -2.0, 5.0, 4.0])
    assert list(best_of_each(leads, np.array([3, 1, 2]))) == [1, 3, 4]


def test_a_position_is_judged_alike_in_a_batch_of_any_size():
    views = [view(opening(Rules(), seed)._replace(turn=0, dealer=1)) for seed in range(40)]
    options = list(map(engine.candidate_moves, views))

    def leads(views, options):
        return shipped().judge.leads(Positions.of(views, options, no_leanings(Rules())))

    singly = [leads([seen], [moves]) for seen, moves in zip(views, options, strict=True)]
    np.testing.assert_allclose(leads(views, options), np.concatenate(singly), atol=1e-4)


def test_the_weights_are_plain_arrays_under_2_mb():
    assert SHIPPED.stat().st_size < 2_000_000
    with np.load(SHIPPED, allow_pickle=False) as saved:
        assert {array.dtype.name for array in saved.values()} == {"float32"}
