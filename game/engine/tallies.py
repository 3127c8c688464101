"""Cards counted by rank.

Suits never matter to a sum, so sums are worked out on tallies: thirteen counts packed into one
integer, four bits each, in the same places as that rank's cards. Tallies add and subtract as
plain numbers.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations, product
from typing import TypeAlias

from game.engine.cards import BIG_CASSINO, OF_RANK, RANKS, Cards, each, rank_of

Tally: TypeAlias = int

MOST_OF_A_RANK = 7
ONE = {rank: 1 << 4 * (rank - 1) for rank in RANKS}
_ONE_OF_EACH = sum(ONE.values())
_EVEN_BITS, _LOW_PAIRS, _TOP_BITS = (0b0101 * _ONE_OF_EACH, 0b0011 * _ONE_OF_EACH, 8 * _ONE_OF_EACH)


def tally_of(cards: Cards) -> Tally:
    """Count all thirteen ranks at once: add neighbouring bits, then neighbouring pairs."""
    pairs = cards - (cards >> 1 & _EVEN_BITS)
    return (pairs & _LOW_PAIRS) + (pairs >> 2 & _LOW_PAIRS)


def count_of(tally: Tally, rank: int) -> int:
    return tally >> 4 * (rank - 1) & 0b1111


def counts(tally: Tally) -> Iterator[tuple[int, int]]:
    """Each rank present and its count, highest first."""
    while tally:
        rank = rank_of(tally)
        count = count_of(tally, rank)
        yield rank, count
        tally -= count * ONE[rank]


def fits(part: Tally, whole: Tally) -> bool:
    """No count passes 7, so a rank's top bit is borrowed only where `whole` falls short."""
    return ((whole | _TOP_BITS) - part) & _TOP_BITS == _TOP_BITS


def fitting(parts: Iterable[Tally], whole: Tally) -> tuple[Tally, ...]:
    """Those that `fits` accepts, in a third of the time."""
    guarded = whole | _TOP_BITS
    return tuple([part for part in parts if (guarded - part) & _TOP_BITS == _TOP_BITS])


def up_to(tally: Tally, rank: int) -> Tally:
    """The tally without the ranks above `rank`."""
    return tally & ((1 << 4 * rank) - 1)


def every_pick(cards: Cards, tally: Tally) -> Iterator[Cards]:
    """Every subset of `cards` that has this tally."""
    by_rank = [
        map(sum, combinations(each(cards & OF_RANK[rank]), count)) for rank, count in counts(tally)
    ]
    return map(sum, product(*by_rank))


def best_pick(cards: Cards, tally: Tally) -> Cards:
    """The subset of `cards` with this tally that prefers Big Cassino, and then spades."""
    picked = 0
    for rank, count in counts(tally):
        choice = cards & OF_RANK[rank]
        for _ in range(count):
            card = choice & BIG_CASSINO or choice & -choice
            picked |= card
            choice ^= card
    return picked
