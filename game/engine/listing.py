"""Every legal move, one at a time.

A crowded table has far too many to collect, so each generator reaches its next move quickly and
callers take only as many as they can use.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice, takewhile

from game.engine import duties
from game.engine.cards import ACES, HIGH_ACE, KING, OF_RANK, Card, Cards, each, rank_of
from game.engine.groups import shapes_in, shapes_of, splits, tally_with
from game.engine.moves import BUILD, CAPTURE, TRAIL, Move
from game.engine.rules import COURT_COUNTS
from game.engine.state import Build, HandAndTable, summable
from game.engine.tallies import (
    ONE,
    Tally,
    best_pick,
    count_of,
    every_pick,
    fits,
    fitting,
    tally_of,
    up_to,
)


def legal_moves(view: HandAndTable) -> Iterator[Move]:
    """Each legal move of the seat to move, once."""
    may_trail = not duties.own_builds(view)
    for card in each(view.hand):
        if may_trail and not duties.matches_due(view, card):
            yield Move(TRAIL, card)
        yield from _captures(view, card)
        for value in build_values(view, card):
            yield from _builds(view, card, value)


def is_forced(view: HandAndTable) -> bool:
    """Whether the seat to move has only one legal move."""
    return len(list(islice(legal_moves(view), 2))) == 1


def face_captures(view: HandAndTable, card: Card) -> Iterator[Move]:
    """Those that take the fewest cards come first."""
    matches = list(each(view.loose & OF_RANK[rank_of(card)]))
    for count in COURT_COUNTS[view.rules.courts]:
        for taken in combinations(matches, count):
            move = Move(CAPTURE, card, sum(taken))
            if not duties.neglects(view, move):
                yield move


def build_values(view: HandAndTable, card: Card) -> list[int]:
    """The values that a card could be built into, going by the rest of the hand and a partner."""
    rules, kept = view.rules, view.hand ^ card
    if not rules.in_force.has_builds:
        return []
    captors = rules.in_force.values.captors
    if rules.partner_builds:
        for build in duties.partners_builds(view):
            kept |= captors[build.value]
    values = range(rank_of(card), rules.highest_value + 1)
    return [value for value in values if kept & captors[value]]


def raisable(view: HandAndTable, card: Card, value: int) -> list[Build]:
    """The builds that a card would raise to `value`."""
    lower = value - rank_of(card)
    builds = (build for build in view.builds if build.value == lower and build.is_single)
    return [build for build in builds if duties.may_raise(view, build)]


def _captures(view: HandAndTable, card: Card) -> Iterator[Move]:
    values = view.rules.values_of(card)
    if not values:
        yield from face_captures(view, card)
    captures_as = _full_captures_as if view.rules.full_captures else _captures_as

    # Both readings of a royal ace can take the same loose aces.
    seen = set()
    for value in values:
        for move in captures_as(view, card, value):
            if move.taken and move.taken not in seen:
                seen.add(move.taken)
                yield move


def _captures_as(view: HandAndTable, card: Card, value: int) -> Iterator[Move]:
    due = duties.matches_due(view, card)
    for summed in _builds_to_sum(view, Move(CAPTURE, card), value):
        ranks = [*map(rank_of, each(due)), *(build.value for build in summed)]
        for move in _with_builds(view, Move(CAPTURE, card, due | _cards_of(summed)), value):
            yield from _with_groups(view, move, value, ranks)


def _full_captures_as(view: HandAndTable, card: Card, value: int) -> Iterator[Move]:
    whole = _cards_of([build for build in view.builds if build.value == value])
    tally, lower = up_to(tally_of(view.loose), value), summable(view, value)
    high_aces = view.rules.high_aces
    # An ace that is a group by itself is never left.
    may_stay = tally & ~ACES if high_aces and value == HIGH_ACE else tally
    for summed in _builds_to_sum(view, Move(CAPTURE, card), value):
        built = whole | _cards_of(summed)
        if not duties.is_dutiful(view, Move(CAPTURE, card, built)):
            continue
        sums = _totals([build for build in lower if build not in summed])
        for left in _groupless(may_stay, value, min(value, KING), sums):
            if splits(best_pick(view.loose, tally - left), value, high_aces, summed):
                for loose in every_pick(view.loose, tally - left):
                    yield Move(CAPTURE, card, built | loose)


def _builds(view: HandAndTable, card: Card, value: int) -> Iterator[Move]:
    for summed, ranks in _ways_to_build(view, card, value):
        for move in _with_builds(view, Move(BUILD, card, summed, value), value):
            yield from (move for move in _with_groups(view, move, value, ranks) if move.taken)


def _ways_to_build(view: HandAndTable, card: Card, value: int) -> Iterator[tuple[Cards, list[int]]]:
    """Each choice of lower builds to use, with the ranks that groups must then make room for."""
    for summed in _builds_to_sum(view, Move(BUILD, card, 0, value), value):
        yield _cards_of(summed), [rank_of(card), *(build.value for build in summed)]
    if not view.rules.open_builds:
        # The card and the build that it raises are a whole group by themselves.
        yield from ((raised.cards, []) for raised in raisable(view, card, value))


def _builds_to_sum(view: HandAndTable, move: Move, value: int) -> Iterator[Sequence[Build]]:
    """Each choice of lower builds for the move, less those that no group or no duty allows."""
    if not (lower := summable(view, value)):
        yield ()
        return
    cards = view.loose | move.card if move.kind is BUILD else view.loose
    shapes = shapes_in(tally_with(cards, lower), value, view.rules.high_aces)
    usable = [build for build in lower if any(count_of(shape, build.value) for shape in shapes)]
    own = [build for build in usable if build.owner == view.turn]
    others = [build for build in usable if build not in own]
    whole = _cards_of([build for build in view.builds if build.value == value])
    for some in _largest_first(own):
        if duties.is_dutiful(view, move._replace(taken=whole | _cards_of(some))):
            yield from ((*some, *rest) for rest in _largest_first(others))


def _with_builds(view: HandAndTable, move: Move, value: int) -> Iterator[Move]:
    """The move with each choice of builds of `value` that the mover's duties allow."""
    builds = [build for build in view.builds if build.value == value]
    own = [build for build in builds if build.owner == view.turn]
    for others in _largest_first([build for build in builds if build not in own]):
        taken = move.taken | _cards_of(others)
        # Taking fewer of one's own builds never mends a broken duty, so stop at the first breach.
        choices = (move._replace(taken=taken | _cards_of(some)) for some in _largest_first(own))
        yield from takewhile(lambda choice: duties.is_dutiful(view, choice), choices)


def _largest_first(builds: Sequence[Build]) -> Iterator[Sequence[Build]]:
    for size in range(len(builds), -1, -1):
        yield from combinations(builds, size)


def _cards_of(builds: Sequence[Build]) -> Cards:
    return sum([build.cards for build in builds])


def _with_groups(view: HandAndTable, move: Move, value: int, ranks: list[int]) -> Iterator[Move]:
    """The move with each set of loose cards that splits, with these ranks, into `value`s."""
    free, high_aces = view.loose & ~move.taken, view.rules.high_aces
    loose = up_to(tally_of(free), value)
    shapes, seen = shapes_in(loose, value, high_aces), set()
    for left in _placed(tuple(sorted(ranks, reverse=True)), loose, value, high_aces, set()):
        waiting = [left]
        while waiting:
            if (left := waiting.pop()) in seen:
                continue
            seen.add(left)
            for cards in every_pick(free, loose - left):
                yield Move(move.kind, move.card, move.taken | cards, move.value)
            waiting += [left - shape for shape in fitting(shapes, left)]


def _placed(
    ranks: tuple[int, ...], loose: Tally, value: int, high_aces: bool, tried: set[object]
) -> Iterator[Tally]:
    """What is left of the loose cards, after each way to put all these ranks into groups."""
    if not ranks:
        yield loose
    elif (ranks, loose) not in tried:
        tried.add((ranks, loose))
        for needed, others in _groups_for(ranks, value, high_aces):
            if fits(needed, loose):
                yield from _placed(others, loose - needed, value, high_aces, tried)


@lru_cache(1 << 12)
def _groups_for(
    ranks: tuple[int, ...], value: int, high_aces: bool
) -> list[tuple[Tally, tuple[int, ...]]]:
    """For each group with the first rank: the loose cards it needs, and the ranks it leaves."""
    groups = []
    for shape in shapes_of(value, high_aces):
        if count_of(shape, ranks[0]):
            others = []
            for rank in ranks:
                if count_of(shape, rank):
                    shape -= ONE[rank]
                else:
                    others.append(rank)
            groups.append((shape, tuple(others)))
    return groups


def _totals(builds: Sequence[Build]) -> int:
    """A bit for each total that some of the builds make."""
    totals = 1
    for build in builds:
        totals |= totals << build.value
    return totals


def _groupless(tally: Tally, value: int, rank: int, sums: int) -> Iterator[Tally]:
    """Each part of the tally, up to `rank`, that holds no group of `value`.

    `sums` has a bit set for each total that the cards chosen so far can make.
    """
    if rank == 0:
        yield 0
        return
    for count in range(count_of(tally, rank) + 1):
        if sums >> value & 1:
            return
        for rest in _groupless(tally, value, rank - 1, sums):
            yield count * ONE[rank] + rest
        sums |= sums << rank
