"""The card counter: what an attentive player would remember of the piles."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine import View, words
from game.engine.cards import PRIZES, SPADES, each, union
from game.engine.scoring import pooled
from game.wording.text import side_names


class PileCount(NamedTuple):
    side: str
    cards: int
    spades: int


class Counter(NamedTuple):
    counts: list[PileCount]
    prizes_out: str


def counter_of(view: View, names: Sequence[str]) -> Counter:
    rules = view.rules
    sides, piles = side_names(rules, names), pooled(rules, view.piles)
    return Counter(
        counts=[
            PileCount(sides[side], piles[side].bit_count(), (piles[side] & SPADES).bit_count())
            for side in rules.sides_from(view.seat)
        ],
        prizes_out=" ".join(map(words.label, each(PRIZES & ~union(piles)))),
    )
