"""What a card of each value would take from the loose cards.

This is an estimate for the evaluator to look at. Moves themselves always come from the engine.
"""

from collections.abc import Iterable
from functools import lru_cache
from struct import Struct

import numpy as np

from game.engine import Cards, Rules
from game.engine.cards import CAPTORS, FACES, OF_RANK, SPADES, rank_of
from game.engine.groups import shapes_in
from game.engine.tallies import Tally, counts, fits, tally_of, up_to
from game.mina.arrays import RANK_CARDS, Ints

_BY_VALUE = Struct(f"={len(CAPTORS)}q")
_FIRST_FACE = rank_of(FACES & -FACES) - 1


def largest_captures(rules: Rules, loose: Ints) -> Ints:
    """By value, the most loose cards that one card takes."""
    numbers = loose if rules.royal else loose & ~FACES
    highest = rules.highest_value
    packed = b"".join([_places(tally_of(cards), highest) for cards in numbers.tolist()])
    places = np.frombuffer(packed, np.int64).reshape(len(loose), -1).T.copy()
    if not rules.royal:
        places[_FIRST_FACE:-1] = RANK_CARDS[_FIRST_FACE:] & SPADES
    return _cards_at(places, loose)


def _cards_at(places: Ints, loose: Ints) -> Ints:
    """Turn "the first and second 7" into those cards, for every rank at once."""
    taken = np.zeros_like(places)
    for place in range(4):
        first = _lowest_of_each_rank(loose)
        taken |= (places >> place & SPADES) * 0b1111 & first
        loose = loose ^ first
        if not loose.any():
            break
    return taken


def _lowest_of_each_rank(cards: Ints) -> Ints:
    """Smear each card over the later suits of its rank, and keep the cards left uncovered."""
    above = (cards & 0b0111 * SPADES) << 1
    above |= (above & 0b0111 * SPADES) << 1
    above |= (above & 0b0111 * SPADES) << 1
    return cards & ~above


@lru_cache(1 << 14)
def _places(loose: Tally, highest_value: int) -> bytes:
    """Every value's capture, as bytes, which are small to keep and quick to join into an array."""
    return _BY_VALUE.pack(
        *(
            _largest(up_to(loose, value), value) if value <= highest_value else 0
            for value in CAPTORS
        )
    )


@lru_cache(1 << 12)
def _largest(loose: Tally, value: int) -> Cards:
    """Small groups first or large groups first: one of the two is nearly always the best."""
    shapes = shapes_in(loose, value)
    return max(_packed(loose, shapes), _packed(loose, reversed(shapes)), key=int.bit_count)


def _packed(loose: Tally, shapes: Iterable[Tally]) -> Cards:
    """The groups that fit, in turn. Two 7s are written as the first two 7s of the deck."""
    left = loose
    for shape in shapes:
        while fits(shape, left):
            left -= shape
    return sum((OF_RANK[rank] & SPADES) * (2**number - 1) for rank, number in counts(loose - left))
