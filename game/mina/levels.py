"""The players by name."""

from collections.abc import Callable
from random import Random

from game.engine import CassinoError, IllegalMove, Move, View
from game.engine.errors import quoted
from game.engine.words import listed
from game.mina.amateurs import BEGINNER, CASUAL, STRONG
from game.mina.baselines import greedy_move, random_move
from game.mina.expert import expert_move

LEVELS = ("beginner", "casual", "strong", "expert")
DEFAULT_LEVEL = "casual"
BASELINES = ("random", "greedy")

_PLAYERS: dict[str, Callable[[View, Random], Move]] = {
    "beginner": BEGINNER.move,
    "casual": CASUAL.move,
    "strong": STRONG.move,
    "expert": expert_move,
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
    if view.seat != view.turn:
        raise IllegalMove("not_your_turn", "It is another seat's turn.")
    return _PLAYERS[level](view, Random(seed))
