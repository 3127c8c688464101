"""The expert's Classic play-outs are made in arrays, and must keep to the engine's rules."""

from random import Random

import numpy as np
import pytest

from game import engine
from game.engine import Kind, Move, Replay, Rules, parse_move, view_of
from game.engine.cards import ALL_CARDS, CAPTORS, rank_of
from game.mina.batches import STAND, batch_of, move_array
from game.mina.classic import can_play_out
from game.mina.classic.deals import across, deals_of
from game.mina.classic.hands import likely_hands, thinned
from game.mina.classic.moves import main_moves
from game.mina.classic.networks import shipped_reader
from game.mina.classic.playouts import play_deal, play_sampled
from game.mina.evaluator import Positions, evaluator_for
from game.mina.guesses import read_hands
from game.mina.sampling import draw_hands
from tests.engine.tables import cards, opening, position
from tests.mina.games import round_of, view

NO_LEANINGS = np.zeros((2, 52), np.float32)


def listed(views):
    sources, columns = main_moves(Rules(), batch_of(views))
    moves = [set() for _ in views]
    for source, (card, taken, value) in zip(sources, columns.T.tolist(), strict=True):
        kind = Kind.BUILD if value else Kind.CAPTURE if taken else Kind.TRAIL
        moves[source].add(Move(kind, card, taken, value))
    return moves


def chance_of(value, hands, weights):
    return weights @ (hands & CAPTORS[value] != 0)


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_the_moves_are_legal_and_play_each_card_in_every_way_that_the_engine_would(size):
    views = [replay.view() for seed in range(12) for replay in round_of(Rules(), seed)]
    views = [seen for seen in views if seen.hand.bit_count() == size]
    for seen, moves in zip(views, listed(views), strict=True):
        assert all(engine.is_legal(seen, move) for move in moves)
        ways = {(move.kind, move.card, move.value) for move in engine.candidate_moves(seen)}
        # A build that adds to a pair is tried with only one of the two cards.
        assert {(kind, rank_of(card), value) for kind, card, value in ways} == {
            (move.kind, rank_of(move.card), move.value) for move in moves
        }


def test_the_other_player_sees_what_the_engine_would_show():
    states = [replay.state for replay in round_of(Rules(), 2)]
    first, second = (batch_of([view_of(state, seat) for state in states]) for seat in (0, 1))
    np.testing.assert_equal(across(first, second.hand), second)


@pytest.mark.parametrize("ply", range(8, 16))
def test_a_play_out_empties_both_hands_and_loses_no_card(ply):
    replay = round_of(Rules(), 1)[ply]
    seen, other = replay.view(), replay.state.hands[1 - replay.state.turn]
    moves = engine.candidate_moves(seen)
    ends = play_deal(seen, moves, np.array([other]))[0].batch

    assert set(ends.seat) == {seen.seat}
    assert not ends.hand.any()
    assert not ends.built.any()
    assert set(ends.loose + ends.piles.sum(0)) == {ALL_CARDS - sum(replay.state.stock)}


def test_a_play_out_takes_a_sweep_that_is_left():
    seen = view(position("4H KC / 9S QD", "5C", stock="3C 3D 3H 3S 7C 7D 7H 7S"))
    ends = play_deal(seen, [parse_move("trail 4H")], np.array([cards("9S QD")]))[0].batch
    assert list(ends.sweeps[:, 0]) == [0, 1]


@pytest.mark.parametrize("dealer", [0, 1])
def test_a_play_outs_lead_is_the_movers_whoever_plays_last(dealer):
    hands = "4H / " if dealer == 0 else "4H / QD"
    piles = "AC AD AH AS 10D 2S / "
    seen = view(position(hands, "KC", stock="3C 3D 3H 3S 7C 7D 7H 7S", piles=piles, dealer=dealer))
    other = cards(hands.partition("/")[2])
    positions, leads, _ = play_deal(seen, [parse_move("trail 4H")], np.array([other]))
    assert min(leads[0], positions.standing.lead[0]) > 5


@pytest.mark.parametrize("ply", [8, 9, 10, 11])
def test_each_seat_in_a_play_out_judges_from_what_it_has_seen(ply):
    replay = round_of(Rules(), 1)[ply]
    seen, other = replay.view(), replay.state.hands[1 - replay.state.turn]
    move = engine.candidate_moves(seen)[-1]
    reply = deals_of(seen, np.array([other])).after(move_array([move]))
    theirs = replay.advance(move).view()
    leanings = read_hands(evaluator_for(Rules()).guesser, theirs)[:, None]
    expected = Positions.of([theirs], [[STAND]], leanings)

    # Her real hand is no part of it.
    for hand in (reply.other_hand, np.array([0])):
        judged = reply._replace(other_hand=hand).positions(np.array([0]), move_array([STAND]))
        np.testing.assert_equal(judged.batch, expected.batch)
        np.testing.assert_allclose(judged.odds, expected.odds, atol=1e-5)


def test_play_outs_count_for_less_before_the_opponent_has_played_in_the_deal():
    first = Replay(opening(Rules(), 1))
    second = first.advance(engine.candidate_moves(first.view())[-1])
    unread, read = (
        play_sampled(seen, engine.candidate_moves(seen)[:2], 2, Random(1)).trust
        for seen in (first.view(), second.view())
    )
    assert unread < 0.5 < read


def test_uneven_hands_and_other_games_are_left_to_the_engine():
    stock = "3C 3D 3H 3S 7C 7D 7H 7S"
    assert can_play_out(view(position("4H KC / 9S QD", stock=stock)))
    assert not can_play_out(view(position("4H KC 5D / 9S", stock=stock)))
    assert not can_play_out(view(position("4H KC / 9S QD", stock=stock, rules={"royal": True})))


def test_a_sweep_passed_up_is_read_as_no_card_for_it():
    state = position("3H KC QC JC / KS QD JD 2D", "AD 5S", stock="4C 4D 4H 4S 7C 7D 7H 7S")
    before, after = Replay(state).view(1), Replay(state).play_all(["trail 3H"]).view()
    at_first, now = (
        chance_of(6, *likely_hands(shipped_reader(), seen, 400, Random(1)))
        for seen in (before, after)
    )
    assert now < at_first / 4


def test_a_few_hands_hold_each_rank_about_as_often_as_many():
    seen = view(opening(Rules(), 1))
    hands = np.unique(draw_hands(seen, NO_LEANINGS, 400, np.random.default_rng(1))[1])
    weights = np.random.default_rng(1).dirichlet(np.ones(len(hands)))
    few, shares = thinned(hands, weights, 48, Random(1))

    assert 44 <= len(few) <= 48
    for value in range(1, 14):
        assert chance_of(value, few, shares) == pytest.approx(
            chance_of(value, hands, weights), abs=0.02
        )
