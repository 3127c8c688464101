"""The expert: the few moves that look best, tested against the hands that she samples."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

import numpy as np

from game.engine import Move, View, check
from game.engine.candidates import candidate_captures
from game.mina.counting_out import counts_out, move_to_count_out
from game.mina.evaluation.arrays import Floats
from game.mina.evaluation.hand_reader import read_hands
from game.mina.evaluation.positions import Positions
from game.mina.evaluation.prices import stake
from game.mina.evaluation.weights import shipped
from game.mina.evaluation.winning import NOBODY, match_worth, may_count_out
from game.mina.options import options_of, unlike
from game.mina.search.endgame import OverBudget, solvers_for
from game.mina.search.playouts import play_sampled

# Moves worth a second look: the best few, if they are within this many stakes of the best.
_SHORTLIST = 4, 0.5
# A first impression can't tell who will count out first, so it rules out little in that race.
_COUNTING_OUT_SHORTLIST = 6, np.inf


class Appraisal(NamedTuple):
    """A figure of each kind for each move, in points."""

    leads: Floats
    """In this round."""
    worths: Floats
    """For the match. They are the leads until its end is near, and then only differences count."""


def expert_move(view: View, rng: Random) -> Move:
    if view.rules.count_out and (winning := move_to_count_out(view, candidate_captures(view))):
        return winning
    for solver in solvers_for(view, for_match=True):
        with suppress(OverBudget):
            return solver.best_move()

    moves = unlike(view, options_of(view))
    if len(moves) == 1:
        return moves[0]
    leanings = read_hands(shipped().hand_reader, view)
    leads, worths = _first_impression(view, moves, leanings)
    most, margin = _COUNTING_OUT_SHORTLIST if may_count_out(view) else _SHORTLIST
    best = np.argsort(-worths, kind="stable")[:most]
    best = best[worths[best] >= worths.max() - margin * stake(view.rules)]
    shortlist: list[Move] = [moves[index] for index in best]
    if len(shortlist) == 1:
        return shortlist[0]
    first = Appraisal(leads[best], worths[best])
    return shortlist[_tested(view, shortlist, first, leanings, len(shortlist), rng).worths.argmax()]


def appraise(view: View, moves: Sequence[Move], seed: int | str = 0) -> list[float]:
    """For any legal moves, the points by which the mover's side can expect to lead this round.

    With more than two sides, that is its points less the average of the others'.
    """
    for move in moves:
        check(view, move)
    return list(map(float, appraisal_of(view, moves, seed).leads)) if moves else []


def appraisal_of(view: View, moves: Sequence[Move], seed: int | str) -> Appraisal:
    """Where no card is hidden both figures are the exact lead. Ask the solver about the match."""
    for solver in solvers_for(view, for_match=False, searches=len(moves)):
        with suppress(OverBudget):
            leads = np.array(solver.results(moves))
            return Appraisal(leads, leads)

    leanings = read_hands(shipped().hand_reader, view)
    return _tested(view, moves, _first_impression(view, moves, leanings), leanings, 2, Random(seed))


def _first_impression(view: View, moves: Sequence[Move], leanings: Floats) -> Appraisal:
    positions = Positions.of([view], [moves], leanings)
    leads = shipped().judge.leads(positions)
    winners = np.array([0 if counts_out(view, move) else NOBODY for move in moves])
    return Appraisal(leads, match_worth(view, positions, leads, winners))


def _tested(
    view: View, moves: Sequence[Move], first: Appraisal, leanings: Floats, shares: int, rng: Random
) -> Appraisal:
    """The figures, corrected by play-outs. Each move gets one of `shares` parts of the budget."""
    outcomes = play_sampled(view, moves, leanings, shares, rng)
    if not outcomes:
        return first
    worths = match_worth(view, outcomes.positions, outcomes.leads, outcomes.winners)
    means = np.reshape((outcomes.leads, worths), (2, len(moves), -1)) @ outcomes.weights
    return Appraisal(*(outcomes.trust * means + (1 - outcomes.trust) * np.array(first)))
