"""Groups: cards that add up to a value.

A table of 51 loose cards has astronomically many groups but few *shapes* of group (a 5 and a 3,
say, whatever their suits), so everything here works on tallies.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from game.engine.cards import ACE, HIGH_ACE, KING, Cards, rank_of
from game.engine.tallies import ONE, Tally, best_pick, count_of, counts, fits, tally_of, up_to

_REMEMBERED = 1 << 14


@cache
def shapes_of(value: int) -> tuple[Tally, ...]:
    """The tally of every possible group of `value`, fewest cards first."""
    lone_ace = [ONE[ACE]] if value == HIGH_ACE else []
    shapes = [*lone_ace, *_sums(value, min(value, KING))]
    return tuple(sorted(shapes, key=lambda shape: sum(count for _, count in counts(shape))))


def _sums(value: int, highest: int) -> Iterator[Tally]:
    if value == 0:
        yield 0
    elif highest:
        for count in range(min(4, value // highest), -1, -1):
            for rest in _sums(value - count * highest, highest - 1):
                yield count * ONE[highest] + rest


@lru_cache(_REMEMBERED)
def shapes_in(tally: Tally, value: int) -> tuple[Tally, ...]:
    """The shapes of `value` that these cards can make, fewest cards first."""
    return tuple(shape for shape in shapes_of(value) if fits(shape, tally))


def has_group(cards: Cards, value: int) -> bool:
    return bool(shapes_in(up_to(tally_of(cards), value), value))


def splits(cards: Cards, value: int) -> bool:
    """Whether the cards divide into groups of `value` with none left over."""
    return split_tally(tally_of(cards), value) is not None


def split(cards: Cards, value: int) -> list[Cards]:
    """One way to divide the cards wholly into groups of `value`. Empty if there is none."""
    groups = []
    for shape in split_tally(tally_of(cards), value) or ():
        groups.append(best_pick(cards, shape))
        cards ^= groups[-1]
    return groups


def split_tally(tally: Tally, value: int) -> tuple[Tally, ...] | None:
    """The shapes of one way to divide the tally wholly into groups of `value`, or None."""
    spare = sum(rank * count for rank, count in counts(tally)) % value
    if rank_of(tally) > value:
        return None

    # Only aces that stand alone, as fourteens, can explain a remainder.
    if spare and (value != HIGH_ACE or spare > count_of(tally, ACE)):
        return None
    found = [ONE[ACE]] * spare
    tally -= sum(found)

    # Pairing a card with its complement never spoils a split: in any other split, the complement
    # could change places with the card's companions. This leaves little to search.
    for low in range(1, value // 2 + 1):
        pair = ONE[low] + ONE[value - low]
        while fits(pair, tally):
            found.append(pair)
            tally -= pair

    rest = _search(tally, value)
    return None if rest is None else (*found, *rest)


@lru_cache(_REMEMBERED)
def _search(tally: Tally, value: int) -> tuple[Tally, ...] | None:
    """The highest card must be in some group, so try each that it could lead."""
    if not tally:
        return ()
    for shape in _led_by(rank_of(tally), value):
        if fits(shape, tally) and (rest := _search(tally - shape, value)) is not None:
            return (shape, *rest)
    return None


@cache
def _led_by(rank: int, value: int) -> tuple[Tally, ...]:
    return tuple(ONE[rank] + rest for rest in _sums(value - rank, rank))
