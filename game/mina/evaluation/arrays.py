"""Sets of cards in NumPy arrays, so that a whole batch of positions is measured at once.

The last axis runs over the batch. Where there is an axis before it, it runs over seats, sides or
values.
"""

from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.engine import DECK
from game.engine.cards import KING, OF_RANK, rank_of, union
from game.engine.values import CardValues

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.signedinteger[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Facts: TypeAlias = list[NDArray[Any]]

DECK_CARDS = np.array(DECK)
RANK_CARDS = np.array(list(OF_RANK.values()))[:, None]
# The cards whose rank has a 1 in it, a 2, a 4 and an 8.
_RANK_DIGITS = [union(card for card in DECK if rank_of(card) >> place & 1) for place in range(4)]


class Rows(NamedTuple):
    """A row for each value that can capture. A face card that only matches has its rank's."""

    values: Ints
    captors: Ints
    """The cards that capture as this value."""
    cards: Ints
    """The cards that have it on the table."""
    when_trailed: Ints
    """The row that its captors belong to once they lie on the table."""


@cache
def rows_of(values: CardValues) -> Rows:
    numbers = range(1, max(values.highest, KING) + 1)
    cards = [OF_RANK.get(value, 0) for value in numbers]
    captors = [values.captors[value] | values.valueless & cards[value - 1] for value in numbers]
    when_trailed = [max(rank_of(some) - 1, 0) for some in captors]
    columns = np.array([numbers, captors, cards])[..., None]
    return Rows(columns[0], columns[1], columns[2], np.array(when_trailed))


def floats(numbers: NDArray[Any]) -> Floats:
    return numbers.astype(np.float32)


def count(cards: Ints) -> Floats:
    return floats(np.bitwise_count(cards))


def spread(cards: Ints) -> Flags:
    """A row of 52 flags for each set of cards."""
    flags: Flags = (cards[..., None] & DECK_CARDS) != 0
    return flags


def total(cards: Ints) -> Ints:
    """The engine's `total_of`, for an array."""
    sums = np.zeros(cards.shape, np.int16)
    for place, digit in enumerate(_RANK_DIGITS):
        sums += np.bitwise_count(cards & digit) << place
    return sums
