from dataclasses import replace

import pytest

from game import engine
from game.engine import Rules, parse_move
from game.engine.cards import ALL_CARDS
from game.mina.evaluation.hand_reader import no_leanings
from game.mina.search.playouts import horizon, play_out
from tests.engine.tables import position
from tests.mina.games import round_of, view

STOCK = "3C 3D 3H 3S 7C 7D 7H 7S"


def played_out(state, *moves):
    seen, running_on = view(state), state._replace(rules=replace(state.rules, count_out=False))
    starts = [(running_on, move) for move in moves]
    return play_out(seen, starts, horizon(seen), no_leanings(state.rules))


@pytest.mark.parametrize("ply", range(8, 16))
def test_a_play_out_empties_both_hands_and_loses_no_card(ply):
    state = round_of(Rules(), 1)[ply].state
    ends = played_out(state, *engine.candidate_moves(state))[0].batch
    assert ends.stage.seat == state.turn
    assert not ends.hand.any()
    assert not ends.built.any()
    assert set(ends.loose + ends.piles.sum(0)) == {ALL_CARDS - sum(state.stock)}


def test_a_play_out_takes_a_sweep_that_is_left():
    state = position("4H KC / 9S QD", "5C", stock=STOCK)
    assert list(played_out(state, parse_move("trail 4H"))[0].batch.sweeps[:, 0]) == [0, 1]


@pytest.mark.parametrize(("hands", "dealer"), [("4H / ", 0), ("4H / QD", 1)])
def test_the_lead_is_the_movers_whoever_plays_last(hands, dealer):
    state = position(hands, "KC", stock=STOCK, piles="AC AD AH AS 10D 2S / ", dealer=dealer)
    positions, leads, _ = played_out(state, parse_move("trail 4H"))
    assert min(leads[0], positions.standing.lead[0]) > 5


def test_the_first_to_count_out_wins_whatever_follows():
    # The other player takes two aces and has won, before Mina can draw level with Big Cassino.
    rules = {"count_out": True}
    state = position("KH TC / AH 4C", "AC TD", stock=STOCK, scores=[20, 20], rules=rules)
    assert list(played_out(state, parse_move("trail KH"))[2]) == [1]
