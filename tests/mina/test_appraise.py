from itertools import islice
from math import isfinite

import pytest

from game import engine, mina
from game.engine import IllegalMove, parse_move
from tests.engine.tables import crowded, position
from tests.mina.games import composed, from_play, view

SWEEP = position("TD 4H / 5C 6C", "AS 2S 7H TC", stock="3C 3D 3H 3S 9C 9D 9H 9S")


def test_any_legal_move_gets_a_figure():
    views = [replay.view() for replay in from_play(12, seed=3)]
    views += [view(state) for state in (crowded("9H 4S"), *map(composed, range(100, 120)))]
    for seen in views:
        moves = list(islice(engine.legal_moves(seen), 3))
        leads = mina.appraise(seen, moves, seed=1)
        assert len(leads) == len(moves)
        assert all(type(lead) is float and isfinite(lead) for lead in leads)


def test_a_sweep_beats_part_of_it_which_beats_giving_big_cassino_away():
    moves = ["capture TD AS 2S 7H TC", "capture TD TC", "trail TD"]
    sweep, part, trail = mina.appraise(view(SWEEP), list(map(parse_move, moves)))
    assert sweep > part > trail


def test_every_move_meets_the_same_hands_whatever_its_company():
    moves = list(engine.legal_moves(SWEEP))
    alone = [mina.appraise(view(SWEEP), [move], seed=5)[0] for move in moves]
    assert mina.appraise(view(SWEEP), moves, seed=5) == pytest.approx(alone, abs=1e-3)


def test_the_last_card_of_a_round_is_scored_against_the_average_of_the_other_sides():
    state = position("TD / /", "TC", piles="/ AH / AD AC")
    assert mina.appraise(view(state), [parse_move("capture TD TC")]) == [3 - (1 + 2) / 2]


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalMove):
        mina.appraise(view(SWEEP), [parse_move("capture 4H 7H")])
