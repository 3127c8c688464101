"""The expert: the evaluator's best few moves, tested against the hands that she samples."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

import numpy as np

from game.engine import Move, View, check
from game.mina.arrays import Floats
from game.mina.endgame import OverBudget, solvers_for
from game.mina.evaluator import Evaluator, evaluator_for, is_classic
from game.mina.guesses import read_hands
from game.mina.options import afford, options_of
from game.mina.playouts import horizon, play_out
from game.mina.sampling import sample_states
from game.mina.standings import stake

# Moves worth a second look: the best few, if they are within this many stakes of the best.
_SHORTLIST, _MARGIN = 4, 0.5
# The turns that all of one decision's play-outs may take, on an ordinary table. The variants'
# turns are slower: there are more moves to weigh, and fewer sampled states look alike.
_CLASSIC_TURNS, _VARIANT_TURNS = 700, 320
_FEWEST_HANDS, _MOST_HANDS = 6, 64
# The evaluator's first impression counts for as much as this many play-outs.
_FIRST_IMPRESSION = 16


def expert_move(view: View, rng: Random) -> Move:
    for solver in solvers_for(view, for_match=True):
        with suppress(OverBudget):
            return solver.best_move()

    moves = options_of(view)
    if len(moves) == 1:
        return moves[0]
    evaluator = evaluator_for(view.rules)
    leanings = read_hands(evaluator.guesser, view)
    leads = evaluator.leads([view], [moves], leanings)
    best = np.argsort(-leads, kind="stable")[:_SHORTLIST]
    best = best[leads[best] >= leads.max() - _MARGIN * stake(view.rules)]
    shortlist: list[Move] = [moves[index] for index in best]
    if len(shortlist) == 1:
        return shortlist[0]
    tested = _tested(evaluator, view, shortlist, leads[best], leanings, len(shortlist), rng)
    return shortlist[tested.argmax()]


def appraise(view: View, moves: Sequence[Move], seed: int | str = 0) -> list[float]:
    """For any legal moves, the points by which the mover's side can expect to lead this round.

    With more than two sides, that is its points less the average of the others'.
    """
    for move in moves:
        check(view, move)
    if not moves:
        return []
    for solver in solvers_for(view, for_match=False, searches=len(moves)):
        with suppress(OverBudget):
            return solver.results(moves)

    evaluator = evaluator_for(view.rules)
    leanings = read_hands(evaluator.guesser, view)
    leads = evaluator.leads([view], [moves], leanings)
    return list(map(float, _tested(evaluator, view, moves, leads, leanings, 2, Random(seed))))


def _tested(
    evaluator: Evaluator,
    view: View,
    moves: Sequence[Move],
    leads: Floats,
    leanings: Floats,
    shares: int,
    rng: Random,
) -> Floats:
    """The leads, corrected by play-outs. Each move gets one of `shares` parts of the budget."""
    turns = horizon(view)
    budget = _CLASSIC_TURNS if is_classic(view.rules) else _VARIANT_TURNS
    hands = min(afford(view, budget) // (shares * (turns + 1)), _MOST_HANDS)
    if hands < _FEWEST_HANDS:
        return leads
    states = sample_states(view, leanings, hands, rng)
    starts = [(state, move) for move in moves for state in states]
    outcomes = play_out(evaluator, starts, turns, leanings).reshape(len(moves), -1)
    means = np.average(outcomes, axis=1, weights=list(states.values()))
    is_final = not view.stock_size and not turns
    return means if is_final else leads + (means - leads) * hands / (hands + _FIRST_IMPRESSION)
