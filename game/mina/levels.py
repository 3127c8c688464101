"""The players by name."""

from collections.abc import Callable
from random import Random

from game.engine import CassinoError, IllegalMove, Move, View
from game.engine.errors import quoted
from game.engine.words import listed
from game.mina.baselines import greedy_move, random_move
from game.mina.casual import casual_move

LEVELS = ("casual",)
DEFAULT_LEVEL = "casual"
BASELINES = ("random", "greedy")

_PLAYERS: dict[str, Callable[[View, Random], Move]] = {
    "casual": casual_move,
    "random": random_move,
    "greedy": greedy_move,
}


def choose(view: View, level: str, seed: int | str = 0) -> Move:
    """A move for the seat whose view this is. The same view and seed give the same move."""
    if level not in _PLAYERS:
        raise CassinoError(
            "bad_level", f"There is no level {quoted(level)}. Choose {listed(_PLAYERS, 'or')}."
        )
    if view.is_over:
        raise IllegalMove("round_over", "The round is over.")
    return _PLAYERS[level](view, Random(seed))
