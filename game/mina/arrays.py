"""Sets of cards in NumPy arrays, so that a whole batch of positions is measured at once.

The last axis runs over the batch. Where there is an axis before it, it runs over seats, sides,
ranks or values.
"""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.engine import DECK, Cards, Rules
from game.engine.cards import CAPTORS, HIGH_ACE, RANKS, rank_of, union
from game.engine.scoring import card_points

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.signedinteger[Any]]
Flags: TypeAlias = NDArray[np.bool_]

VALUES = np.arange(1, HIGH_ACE + 1)[:, None]
RANK_CARDS = np.array([CAPTORS[rank] for rank in RANKS])[:, None]
CAPTOR_CARDS = np.array(list(CAPTORS.values()))[:, None]
# For each value, the row of the rank that captures it.
CAPTOR_ROWS = np.array([rank_of(cards) - 1 for cards in CAPTORS.values()])
DECK_CARDS = np.array(DECK)


def floats(numbers: NDArray[Any]) -> Floats:
    return numbers.astype(np.float32)


def count(cards: Ints) -> Floats:
    return floats(np.bitwise_count(cards))


def spread(cards: Ints) -> Flags:
    """A row of 52 flags for each set of cards."""
    flags: Flags = (cards[..., None] & DECK_CARDS) != 0
    return flags


def points(rules: Rules, cards: Ints) -> Floats:
    """The engine's `card_points`, for an array."""
    return _weighed(cards, _point_digits(rules))


def total(cards: Ints) -> Floats:
    """The engine's `total_of`, for an array."""
    return _weighed(cards, _RANK_DIGITS)


def _binary_digits(numbers: list[int]) -> list[Cards]:
    """Given a number for each card: the cards whose number has a 1 in it, a 2, a 4, and so on."""
    return [
        union(card for card, number in zip(DECK, numbers, strict=True) if number >> place & 1)
        for place in range(max(numbers).bit_length())
    ]


def _weighed(cards: Ints, digits: list[Cards]) -> Floats:
    sums = np.bitwise_count(cards & digits[0]).astype(np.uint16)
    for place, digit in enumerate(digits[1:], start=1):
        sums += np.bitwise_count(cards & digit) << place
    return floats(sums)


@lru_cache(64)
def _point_digits(rules: Rules) -> list[Cards]:
    return _binary_digits([card_points(rules, card) for card in DECK])


_RANK_DIGITS = _binary_digits([rank_of(card) for card in DECK])
