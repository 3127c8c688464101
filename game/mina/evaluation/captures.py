"""What a card of each value would take from the loose cards.

This is an estimate for the networks to look at. Moves themselves always come from the engine.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat

import numpy as np

from game.engine import Cards, Rules
from game.engine.cards import KING, SPADES, SUITS
from game.engine.groups import shapes_in
from game.engine.rules import COURT_COUNTS, Courts
from game.engine.tallies import ONE, Tally, counts, fits, up_to
from game.engine.values import CardValues
from game.mina.evaluation.arrays import Ints


def largest_captures(rules: Rules, loose: Ints) -> Ints:
    """By value, the most loose cards that one card takes."""
    tables, each_table = np.unique(loose, return_inverse=True)
    tallies = np.asarray(sum(tables >> suit & SPADES for suit in SUITS)).tolist()
    packed = b"".join(map(_places, tallies, repeat(rules.in_force.values), repeat(rules.courts)))
    places = np.frombuffer(packed, np.int64).reshape(len(tables), -1).T.copy()
    return _cards_at(places, tables).take(each_table, axis=1)


def _cards_at(places: Ints, loose: Ints) -> Ints:
    """Turn "the first and second 7" into those cards, for every rank at once."""
    taken = np.zeros_like(places)
    for place in SUITS:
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
def _places(loose: Tally, values: CardValues, courts: Courts) -> bytes:
    """Every value's capture, as bytes, which are small to keep and quick to join into an array."""
    places = [0] * max(values.highest, KING)
    for rank, number in counts(loose & values.valueless):
        places[rank - 1] = _first_cards(ONE[rank] * _most_matches(number, courts))
    for value in range(1, values.highest + 1):
        if lower := up_to(loose & ~values.valueless, value):
            places[value - 1] |= _largest(lower, value, values.high_aces)
    return np.array(places, np.int64).tobytes()


def _most_matches(loose: int, courts: Courts) -> int:
    return max(number for number in COURT_COUNTS[courts] if number <= loose)


@lru_cache(1 << 14)
def _largest(loose: Tally, value: int, high_aces: bool) -> Cards:
    """Small groups first or large groups first: one of the two is nearly always the best."""
    shapes = shapes_in(loose, value, high_aces)
    if len(shapes) < 2:
        return _packed(loose, shapes)
    return max(_packed(loose, shapes), _packed(loose, reversed(shapes)), key=int.bit_count)


def _packed(loose: Tally, shapes: Iterable[Tally]) -> Cards:
    """The groups that fit, in turn."""
    left = loose
    for shape in shapes:
        while fits(shape, left):
            left -= shape
    return _first_cards(loose - left)


def _first_cards(tally: Tally) -> Cards:
    """Two 7s are written as the first two 7s of the deck."""
    return sum(
        [
            # A count carries into its rank's top bit only if it is more than `place`.
            (tally + (7 - place) * SPADES >> 3 & SPADES) << place
            for place in SUITS
        ]
    )
