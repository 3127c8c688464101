"""Who wins when a side gives up."""

from collections.abc import Sequence

from game.engine.rules import HAND_SIZE, Rules
from game.engine.score_items import sole_leader


def counts_as_forfeit(rules: Rules, moves: int, *, rated: bool) -> bool:
    """Until the first deal has been played, a side can leave an unrated match with no result."""
    return rated or moves >= HAND_SIZE * rules.players


def forfeit_winner(rules: Rules, totals: Sequence[int], seat: int) -> int | None:
    """The side that leads the rest once this seat's has given up, unless the lead is tied."""
    rest = rules.sides_from(seat)[1:]
    leader = sole_leader([totals[side] for side in rest])
    return None if leader is None else rest[leader]
