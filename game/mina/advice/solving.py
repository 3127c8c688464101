"""How far moves fall short of another where no card is hidden, so that best play is known."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from game.engine import Move, View
from game.engine.rules import MAX_TARGET
from game.mina.search.endgame import OverBudget, solvers_for


class Shortfall(NamedTuple):
    points: float
    """Less than nothing for a move that does better."""

    @property
    def is_decisive(self) -> bool:
        """Whether the match hangs on it, which a solver values above any score."""
        return self.points > MAX_TARGET


def solved_shortfalls(
    view: View, moves: Sequence[Move], best: Move, *, exactly: bool = False
) -> dict[Move, Shortfall]:
    """Empty if a card is hidden, or if the search is too long. A rough one may stand in."""
    searched = list(dict.fromkeys([*moves, best]))
    solvers = solvers_for(view, for_match=True, searches=len(searched))
    for solver in islice(solvers, 1 if exactly else None):
        with suppress(OverBudget):
            results = dict(zip(searched, solver.results(searched), strict=True))
            return {move: Shortfall(results[best] - results[move]) for move in moves}
    return {}
