"""A position's moves by their expected lead, on the hands that a review prices faults on."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple, TypeAlias

from game.engine import Cards, Move, View, legal_moves
from game.engine.cards import each, union
from game.mina.advice.hints.english import WORDINGS
from game.mina.advice.merits import merits
from game.mina.advice.reasons import Reason
from game.mina.advice.review.drawbacks import drawback
from game.mina.advice.review.grades import Verdict, thresholds
from game.mina.advice.review.grading import SECOND_LOOKS, experts_move, mean_appraisal
from game.mina.advice.solving import solved_shortfalls
from game.mina.counting_out import counts_out
from game.mina.evaluation.hand_reader import read_hands
from game.mina.evaluation.weights import shipped
from game.mina.evaluation.winning import may_end_match
from game.mina.options import afford, options_of, unlike
from game.mina.search.endgame import solvers_for
from game.mina.search.playouts import horizon, play_out, to_the_end
from game.mina.search.sampling import state_with

# With more legal moves than this, only the best few are listed.
MOST_LISTED, BEST_FEW = 20, 8
# With open hands, only Draw has anything left to sample: the order of its stock.
_STOCKS = 8

OpenHands: TypeAlias = tuple[Cards, ...] | None
"""Every seat's, if the figures are to use them."""


class RankedMove(NamedTuple):
    move: Move
    lead: float
    reason: Reason
    is_experts: bool
    is_close: bool
    """To the expert's, by less than a review would call a fault. Sampling errs by about as much."""
    is_decisive: bool
    """With best play the match ends worse than after the expert's, whatever the lead."""


class Ranking(NamedTuple):
    moves: tuple[RankedMove, ...]
    is_complete: bool

    @property
    def beats_expert(self) -> bool:
        return not (self.moves[0].is_experts or self.moves[0].is_close)


# Stepping back and forth asks for the same few positions again.
@lru_cache(64)
def ranking_of(
    view: View, ply: int, hands: OpenHands, experts: Move | None = None, played: Move | None = None
) -> Ranking:
    """Best first. Even a short list has the expert's move, and any that was played."""
    experts = experts or experts_move(view, ply)
    moves = list(islice(legal_moves(view), MOST_LISTED + 1))
    if not (is_complete := len(moves) <= MOST_LISTED):
        options = unlike(view, options_of(view))
        first = dict(zip(options, _leads(view, ply, hands, options, SECOND_LOOKS[:1]), strict=True))
        moves = sorted(first, key=first.__getitem__, reverse=True)[:BEST_FEW]
    moves = list(dict.fromkeys([experts, played or experts, *moves]))
    leads = dict(zip(moves, leads_of(view, ply, hands, moves), strict=True))
    moves.sort(key=leads.__getitem__, reverse=True)
    solved = solved_shortfalls(view, moves, experts) if may_end_match(view) else {}

    def ranked(move: Move) -> RankedMove:
        """Against the expert's, as in a review."""
        is_experts, cost = move == experts, round(leads[experts] - leads[move], 1)
        least_fault = thresholds(view.rules)[Verdict.INACCURACY]
        # A drawback is told of hands that are not known.
        if cost < least_fault or counts_out(view, move) or hands:
            reason = Reason([good := merits(view, move), good[:1]], WORDINGS, view.rules)
        else:
            reason = drawback(view, move, experts)
        is_decisive = move in solved and solved[move].is_decisive
        is_close = -least_fault <= cost < least_fault and not (is_experts or is_decisive)
        return RankedMove(move, leads[move], reason, is_experts, is_close, is_decisive)

    return Ranking(tuple(map(ranked, moves)), is_complete)


def leads_of(view: View, ply: int, hands: OpenHands, moves: Sequence[Move]) -> list[float]:
    return [round(lead, 2) for lead in _leads(view, ply, hands, moves, SECOND_LOOKS)]


def _leads(
    view: View, ply: int, hands: OpenHands, moves: Sequence[Move], looks: Sequence[int]
) -> list[float]:
    if any(solvers_for(view, for_match=False)):
        return mean_appraisal(view, ply, moves, looks[:1])[0]
    if not hands:
        return mean_appraisal(view, ply, moves, looks)[0]

    running_on = to_the_end(view)
    stock, rng = list(each(view.unseen & ~union(hands))), Random(ply)
    stocks = max(afford(view, _STOCKS), 1) if view.rules.draw else 1
    states = [
        state_with(running_on, hands, tuple(rng.sample(stock, len(stock)))) for _ in range(stocks)
    ]
    starts = [(state, move) for move in moves for state in states]
    leads = play_out(view, starts, horizon(view), read_hands(shipped().hand_reader, view))[1]
    return list(leads.reshape(len(moves), stocks).mean(axis=1, dtype=float).tolist())
