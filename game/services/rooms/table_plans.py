"""Choosing who sits with whom, so that opponents and partners keep changing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import ceil
from random import Random
from typing import TypeAlias

from game.engine import Rules

# Each seat has a person's id, or None for the computer.
Table: TypeAlias = Sequence[int | None]
# Two at one table, and whether they were partners.
Meeting: TypeAlias = tuple[frozenset[int | None], bool]

# A partner counts for more than an opponent, and a meeting fades with each later seating.
_PARTNER_WEIGHT = 3
_FADING = 0.8
_FRESH_STARTS = 4


def meetings_at(table: Table, rules: Rules) -> Iterator[Meeting]:
    for (first, one), (second, other) in combinations(enumerate(table), 2):
        if one is not None or other is not None:
            yield frozenset([one, other]), rules.side_of(first) == rules.side_of(second)


def familiarity(earlier: Sequence[Sequence[tuple[Table, Rules]]]) -> Counter[Meeting]:
    """How well each two know each other, from the tables of each earlier seating, latest first."""
    met: Counter[Meeting] = Counter()
    for ago, tables in enumerate(earlier):
        for table, rules in tables:
            for pair, are_partners in meetings_at(table, rules):
                weight = round(1000 * _FADING**ago)
                met[pair, are_partners] += weight * (_PARTNER_WEIGHT if are_partners else 1)
    return met


def plan_tables(
    people: Sequence[int], rules: Rules, met: Counter[Meeting], rng: Random
) -> list[Table]:
    """As few tables as will do, with the computer's seats spread evenly over them."""
    count = ceil(len(people) / rules.players)

    def staleness(table: Table) -> int:
        return sum(met[meeting] for meeting in meetings_at(table, rules))

    def improved() -> list[list[int | None]]:
        order = rng.sample(people, len(people))
        tables: list[list[int | None]] = [list(order[first::count]) for first in range(count)]
        for table in tables:
            table += [None] * (rules.players - len(table))
        places = [(table, seat) for table in tables for seat in range(rules.players)]
        has_improved = True
        while has_improved:
            has_improved = False
            for (one, a), (other, b) in combinations(places, 2):
                if one is not other and None in (one[a], other[b]):
                    continue
                before = staleness(one) + staleness(other)
                one[a], other[b] = other[b], one[a]
                if staleness(one) + staleness(other) < before:
                    has_improved = True
                else:
                    one[a], other[b] = other[b], one[a]
        return tables

    plans = (improved() for _ in range(_FRESH_STARTS))
    return list(min(plans, key=lambda tables: sum(map(staleness, tables))))
