"""What a card of each value would take from the loose cards.

This is an estimate for the evaluator to look at. Moves themselves always come from the engine.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat
from struct import Struct

import numpy as np

from game.engine import Cards, Rules
from game.engine.cards import CAPTORS, FACES, OF_RANK, SPADES, SUITS, rank_of
from game.engine.groups import shapes_in
from game.engine.tallies import Tally, counts, fits, up_to
from game.mina.arrays import RANK_CARDS, Ints

_BY_VALUE = Struct(f"={len(CAPTORS)}q")
_FIRST_FACE = rank_of(FACES & -FACES) - 1


def largest_captures(rules: Rules, loose: Ints) -> Ints:
    """By value, the most loose cards that one card takes."""
    tables, each_table = np.unique(loose, return_inverse=True)
    tallies = _tallies(tables if rules.royal else tables & ~FACES).tolist()
    packed = b"".join(map(_places, tallies, repeat(rules.highest_value)))
    places = np.frombuffer(packed, np.int64).reshape(len(tables), -1).T.copy()
    if not rules.royal:
        places[_FIRST_FACE:-1] = RANK_CARDS[_FIRST_FACE:] & SPADES
    return _cards_at(places, tables).take(each_table, axis=1)


def largest_builds(loose: Ints, ranks: Ints, values: Ints) -> Ints:
    """The most loose cards that join a card of the rank in a build of a higher value, up to 10.

    These leave out the loose cards of the value itself, and are none if there is no such build.
    """
    lower = _tallies(loose) & (1 << 4 * (values - 1)) - 1
    cases, each_case = np.unique(lower << 8 | ranks << 4 | values, return_inverse=True)
    places = np.fromiter(map(_build_places, cases.tolist()), np.int64, len(cases))
    return _cards_at(places[each_case], loose)


def first_cards(cards: Ints, among: Cards) -> Ints:
    """As many cards of each rank as each set has, but the first ones of `among`."""
    tallies = _tallies(cards)
    # A count carries into its rank's top bit only if it is more than `place`.
    places = sum(((tallies + (7 - place) * SPADES) >> 3 & SPADES) << place for place in SUITS)
    return _cards_at(np.asarray(places), np.array([among]))


def _tallies(cards: Ints) -> Ints:
    """The engine's `tally_of`, for an array."""
    return np.asarray(sum(cards >> suit & SPADES for suit in SUITS))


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


@lru_cache(1 << 13)
def _places(loose: Tally, highest_value: int) -> bytes:
    """Every value's capture, as bytes, which are small to keep and quick to join into an array."""
    return _BY_VALUE.pack(
        *(
            _largest(up_to(loose, value), value) if value <= highest_value else 0
            for value in CAPTORS
        )
    )


@lru_cache(1 << 14)
def _build_places(case: int) -> Cards:
    """A case packs the tally, the rank and the value into one number."""
    loose, rank, value = case >> 8, case >> 4 & 0b1111, case & 0b1111
    shapes = shapes_in(loose, value)
    ways = (_packed(loose, shapes, first) for first in shapes_in(loose, value - rank))
    return max(ways, key=int.bit_count, default=0)


@lru_cache(1 << 13)
def _largest(loose: Tally, value: int) -> Cards:
    """Small groups first or large groups first: one of the two is nearly always the best."""
    shapes = shapes_in(loose, value)
    return max(_packed(loose, shapes), _packed(loose, reversed(shapes)), key=int.bit_count)


def _packed(loose: Tally, shapes: Iterable[Tally], first: Tally = 0) -> Cards:
    """The groups that fit, in turn. Two 7s are written as the first two 7s of the deck."""
    left = loose - first
    for shape in shapes:
        while fits(shape, left):
            left -= shape
    return sum((OF_RANK[rank] & SPADES) * (2**number - 1) for rank, number in counts(loose - left))
