from random import Random

import pytest

from game import engine, mina
from game.engine import DECK, State, write_move
from game.mina.search.endgame import OverBudget, Solver, solvers_for
from tests.engine.tables import EVERY_MIX, position
from tests.mina.games import last_deal, view


def ending(seed):
    """The last five cards of a two-player round, close to the end of the match."""
    rng = Random(seed)
    rules = rng.choice([rules for rules in EVERY_MIX if rules.players == 2])
    live = rng.sample(DECK[:32], 9)
    gone = rng.sample([card for card in DECK if card not in live], 43)
    hands, piles = (sum(live[:3]), sum(live[3:5])), (sum(gone[:21]), sum(gone[21:]))
    scores = tuple(rules.target * rng.randint(60, 90) // 100 for _ in range(2))
    state = State(rules, hands, sum(live[5:]), (), (), piles, (0, 0), 1, 0, 1, scores)
    return ending(seed + 100) if state.is_over else state


def minimax(state, result):
    """Seat 0's result with best play, by trying everything."""
    if state.is_over:
        return result(engine.score_round(state))
    results = [minimax(engine.play(state, move), result) for move in engine.legal_moves(state)]
    return min(results) if state.turn else max(results)


def lead(score):
    return score.points[0] - score.points[1]


def match_then_lead(score):
    return {0: 1, None: 0, 1: -1}[score.winner], lead(score)


@pytest.mark.parametrize("seed", range(25))
def test_the_last_deal_is_played_as_well_as_by_trying_everything(seed):
    state = ending(seed)
    after = engine.play(state, mina.choose(view(state), "expert"))
    if after.is_over:
        # She counts out when she can, even if playing on would win by more.
        assert engine.score_round(after).winner == 0
    else:
        assert minimax(after, match_then_lead) == minimax(state, match_then_lead)


@pytest.mark.parametrize("seed", range(25, 35))
def test_appraisals_in_the_last_deal_are_exact(seed):
    state = ending(seed)
    moves = list(engine.legal_moves(state))
    exact = [minimax(engine.play(state, move), lead) for move in moves]
    assert mina.appraise(view(state), moves) == exact


def test_a_capture_leaves_a_group_behind_when_that_wins():
    pile = "2S 2C 3C 4S 4C 6S 6H 7S 7D 7C 8H 8C 9S TC JS JD JC QC KS KH KD KC"
    state = last_deal("3S TH / 4H TD", "AD 2H 3H 5C", pile)
    assert write_move(mina.choose(view(state), "expert")) == "capture 3S 3H"


@pytest.mark.parametrize(
    ("scores", "best"), [([0, 0], "capture 6S AD 5H 6H"), ([12, 17], "capture 6S AD 5H")]
)
def test_points_are_given_up_to_stay_in_the_match(scores, best):
    pile = "AH AC 2C 3C 4C 5D 7S 8S 8H 8D 8C 9D 9C TS TH TD JS JD JC QD QC KS KC"
    state = last_deal("3S 6S / 4H 7H", "AD 5H 6H 7D", pile, scores=scores)
    assert write_move(mina.choose(view(state), "expert")) == best


def test_a_search_stops_at_its_budget():
    with pytest.raises(OverBudget):
        Solver(ending(1), 20, every_move=True, for_match=True).best_move()


def test_a_hand_is_not_known_while_other_cards_are_out_of_play():
    assert not list(solvers_for(view(position("2H / 3H", "5C")), for_match=True))
