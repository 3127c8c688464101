"""Groups: cards that add up to a value.

A table of 51 loose cards has astronomically many groups but few *shapes* of group (a 5 and a 3,
say, whatever their suits), so everything here works on tallies. Where single builds may be part of
a sum, each is tallied as one more card of its value. With `high_aces`, a lone ace is a group of 14.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from game.engine.cards import ACE, HIGH_ACE, KING, Cards, rank_of, total_of
from game.engine.state import Build
from game.engine.tallies import (
    MOST_OF_A_RANK,
    ONE,
    Tally,
    best_pick,
    count_of,
    counts,
    fits,
    fitting,
    tally_of,
    up_to,
)

_REMEMBERED = 1 << 13
# Two builds of two aces are a fifth and a sixth 2. No group has room for five of a higher rank.
_MOST_TWOS = 6


@cache
def shapes_of(value: int, high_aces: bool) -> tuple[Tally, ...]:
    """The tally of every possible group of `value`, fewest cards first."""
    lone_ace = [ONE[ACE]] if high_aces and value == HIGH_ACE else []
    shapes = [*lone_ace, *_sums(value, min(value, KING))]
    return tuple(sorted(shapes, key=lambda shape: sum(count for _, count in counts(shape))))


def _sums(value: int, highest: int) -> Iterator[Tally]:
    if value == 0:
        yield 0
    elif highest:
        for count in range(min(_MOST_TWOS if highest == 2 else 4, value // highest), -1, -1):
            for rest in _sums(value - count * highest, highest - 1):
                yield count * ONE[highest] + rest


@lru_cache(_REMEMBERED)
def shapes_in(tally: Tally, value: int, high_aces: bool) -> tuple[Tally, ...]:
    """The shapes of `value` that these cards can make, fewest cards first."""
    return fitting(shapes_of(value, high_aces), tally)


def has_group(cards: Cards, value: int, high_aces: bool, builds: Sequence[Build]) -> bool:
    return bool(shapes_in(up_to(tally_with(cards, builds), value), value, high_aces))


def tally_with(cards: Cards, builds: Sequence[Build]) -> Tally:
    """Each build is one more card of its value, up to 7 of a rank: enough for any one group."""
    return _topped_up(tally_of(cards), _values_of(builds))[0] if builds else tally_of(cards)


def pick(cards: Cards, builds: Sequence[Build], tally: Tally) -> Cards:
    """Builds and loose cards with this tally. Builds come first, as they hold more cards."""
    picked = 0
    for build in builds:
        if count_of(tally, build.value):
            picked, tally = picked | build.cards, tally - ONE[build.value]
    return picked | best_pick(cards, tally)


def splits(cards: Cards, value: int, high_aces: bool, builds: Sequence[Build] = ()) -> bool:
    """Whether the cards and the builds divide into groups of `value` with none left over."""
    return _shapes(cards, value, high_aces, builds) is not None


def split(cards: Cards, value: int, high_aces: bool, builds: Sequence[Build] = ()) -> list[Cards]:
    """One way to divide them wholly into groups of `value`. Empty if there is none."""
    groups = []
    for shape in _shapes(cards, value, high_aces, builds) or ():
        groups.append(group := pick(cards, builds, shape))
        cards, builds = cards & ~group, [build for build in builds if not build.cards & group]
    return groups


def groups_of(build: Build) -> list[Cards]:
    """A build has been checked already, so any lone ace in a 14 is one that the rules allow."""
    return split(build.cards, build.value, high_aces=True)


def _shapes(
    cards: Cards, value: int, high_aces: bool, builds: Sequence[Build]
) -> tuple[Tally, ...] | None:
    if not builds:
        return split_tally(tally_of(cards), value, high_aces)
    values = _values_of(builds)
    spare = (total_of(cards) + sum(values)) % value
    # Only aces that stand alone, as fourteens, can explain a remainder.
    if rank_of(cards) > value or (spare and value != HIGH_ACE):
        return None
    return _split_with(tally_of(cards), values, value, high_aces)


@lru_cache(_REMEMBERED)
def _split_with(
    tally: Tally, values: tuple[int, ...], value: int, high_aces: bool
) -> tuple[Tally, ...] | None:
    """Builds that the tally has no room for wait until a group of their rank has made some."""
    tally, waiting = _topped_up(tally, values)
    if not waiting:
        return split_tally(tally, value, high_aces)
    shapes = [shape for shape in shapes_in(tally, value, high_aces) if count_of(shape, waiting[0])]
    # As in `split_tally`, a pair never spoils a split.
    pair = ONE[waiting[0]] + ONE[value - waiting[0]]
    for shape in [pair] if pair in shapes else shapes:
        if (rest := _split_with(tally - shape, waiting, value, high_aces)) is not None:
            return (shape, *rest)
    return None


def _values_of(builds: Iterable[Build]) -> tuple[int, ...]:
    return tuple(sorted((build.value for build in builds), reverse=True))


def _topped_up(tally: Tally, values: tuple[int, ...]) -> tuple[Tally, tuple[int, ...]]:
    waiting = []
    for value in values:
        if count_of(tally, value) < MOST_OF_A_RANK:
            tally += ONE[value]
        else:
            waiting.append(value)
    return tally, tuple(waiting)


@lru_cache(_REMEMBERED)
def split_tally(tally: Tally, value: int, high_aces: bool) -> tuple[Tally, ...] | None:
    """The shapes of one way to divide the tally wholly into groups of `value`, or None."""
    spare = sum(rank * count for rank, count in counts(tally)) % value
    if rank_of(tally) > value:
        return None

    # Only aces that stand alone, as fourteens, can explain a remainder.
    if spare and not (high_aces and value == HIGH_ACE and spare <= count_of(tally, ACE)):
        return None
    found = [ONE[ACE]] * spare
    tally -= sum(found)

    # Pairing a card with its complement never spoils a split: in any other split, the complement
    # could change places with the card's companions. This leaves little to search.
    for low in range(max(value - KING, 1), value // 2 + 1):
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
