"""How many cards each side has captured."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine import View
from game.engine.scoring import pooled
from game.wording.text import side_names


class PileCount(NamedTuple):
    side: str
    cards: int


class Counter(NamedTuple):
    counts: list[PileCount]


def counter_of(view: View, names: Sequence[str]) -> Counter:
    rules = view.rules
    sides, piles = side_names(rules, names), pooled(rules, view.piles)
    return Counter(
        counts=[
            PileCount(sides[side], piles[side].bit_count()) for side in rules.sides_from(view.seat)
        ],
    )
