from math import comb
from random import Random

import numpy as np

from game import engine
from game.engine import DECK, Replay, Rules
from game.engine.cards import OF_RANK
from game.mina.evaluation.batches import batch_of
from game.mina.evaluation.hand_reader import holding_odds, read_hands
from game.mina.evaluation.weights import shipped
from game.mina.search.sampling import sample_states
from tests.engine.tables import position
from tests.mina.games import from_play, round_of, view

FOURS = OF_RANK.values()


def leanings_in(seen):
    return read_hands(shipped().hand_reader, seen)


def share_holding(seen, rank):
    states = sample_states(seen, leanings_in(seen), 400, Random(1))
    return sum(times for state, times in states.items() if state.hands[1] & OF_RANK[rank]) / 400


def test_sampled_states_are_playable_and_look_the_same_from_the_seat():
    for replay in from_play(40, seed=4):
        seen = replay.view()
        states = sample_states(seen, leanings_in(seen), 5, Random(1))
        assert states.total() == 5
        for state in states:
            assert engine.read_position(engine.write_position(state)) == state
            assert engine.view_of(state, seen.seat, seen.watched) == seen


def test_a_few_sampled_hands_hold_each_rank_about_as_often_as_all_hands_do():
    seen = round_of(Rules(), 1)[16].view()
    chances = [1 - comb(32 - (seen.unseen & four).bit_count(), 4) / comb(32, 4) for four in FOURS]
    errors = []
    for seed in range(10):
        hands = [s.hands[1] for s in sample_states(seen, leanings_in(seen), 16, Random(seed))]
        errors.append([np.mean([bool(hand & four) for hand in hands]) for four in FOURS])
    # Sixteen hands drawn at random would be out by 0.11.
    assert np.sqrt(np.mean((np.array(errors) - chances) ** 2)) < 0.06


def test_the_owner_of_a_build_always_holds_its_card():
    seen = view(position("2H 3H / 8C KD", builds=[(8, "5C 3D", 1)]))
    assert share_holding(seen, 8) == 1
    assert holding_odds(batch_of([seen]), leanings_in(seen))[0, 7, 0] == 1


def test_passing_up_a_rich_capture_makes_its_card_unlikely():
    state = position("JH JD QC 5H / KD 6C 6D 5C", "AS 8S 7H 2S KH", turn=1, dealer=0)
    watched = Replay(state).play_all(["trail 6C"]).view()
    assert share_holding(watched, 9) < share_holding(watched._replace(watched=()), 9) / 2


def test_a_new_deal_wipes_the_slate():
    history = round_of(Rules(), 1)
    assert leanings_in(history[7].view()).any()
    assert not leanings_in(history[8].view()).any()


def test_in_the_last_deal_the_odds_are_certainties():
    replay = round_of(Rules(), 1)[41]
    seen, other = replay.view(), replay.state.hands[1 - replay.state.turn]
    odds = holding_odds(batch_of([seen]), np.zeros((2, 1, len(DECK))))[0, :13, 0]
    np.testing.assert_allclose(odds, [bool(other & four) for four in OF_RANK.values()], atol=1e-4)
