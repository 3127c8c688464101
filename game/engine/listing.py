"""Every legal move, one at a time.

A crowded table has far too many to collect, so each generator reaches its next move quickly and
callers take only as many as they can use.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice, takewhile

from game.engine import duties
from game.engine.cards import ACE, CAPTORS, HIGH_ACE, KING, OF_RANK, Card, Cards, each, rank_of
from game.engine.groups import shapes_in, split_tally
from game.engine.moves import BUILD, CAPTURE, TRAIL, Move
from game.engine.state import Build, Outlook
from game.engine.tallies import ONE, Tally, count_of, every_pick, fits, tally_of, up_to


def legal_moves(outlook: Outlook) -> Iterator[Move]:
    """Each legal move of the seat to move, once."""
    may_trail = not duties.own_builds(outlook)
    for card in each(outlook.hand):
        if may_trail:
            yield Move(TRAIL, card)
        yield from _captures(outlook, card)
        for value in build_values(outlook, card):
            yield from _builds(outlook, card, value)


def is_forced(outlook: Outlook) -> bool:
    """Whether the seat to move has only one legal move."""
    return len(list(islice(legal_moves(outlook), 2))) == 1


def face_captures(outlook: Outlook, card: Card) -> Iterator[Move]:
    for match in each(outlook.loose & OF_RANK[rank_of(card)]):
        move = Move(CAPTURE, card, match)
        if not duties.neglects(outlook, move):
            yield move


def build_values(outlook: Outlook, card: Card) -> tuple[int, ...]:
    """The values that a card could be built into, going by the rest of the hand."""
    return _values_kept(tally_of(outlook.hand ^ card), rank_of(card), outlook.rules.highest_value)


@lru_cache(1 << 13)
def _values_kept(kept: Tally, lowest: int, highest: int) -> tuple[int, ...]:
    return tuple(value for value in range(lowest, highest + 1) if kept & CAPTORS[value])


def raisable(outlook: Outlook, card: Card, value: int) -> list[Build]:
    """The builds that a card would raise to `value`."""
    lower = value - rank_of(card)
    return [build for build in outlook.builds if build.value == lower and build.is_single]


def _captures(outlook: Outlook, card: Card) -> Iterator[Move]:
    values = outlook.rules.values_of(card)
    if not values:
        yield from face_captures(outlook, card)
    captures_as = _full_captures_as if outlook.rules.full_captures else _captures_as

    # Both readings of a royal ace can take the same loose aces.
    seen = set()
    for value in values:
        for move in captures_as(outlook, card, value):
            if move.taken and move.taken not in seen:
                seen.add(move.taken)
                yield move


def _captures_as(outlook: Outlook, card: Card, value: int) -> Iterator[Move]:
    for move in _with_builds(outlook, Move(CAPTURE, card), value):
        yield from _with_groups(outlook, move, value)


def _full_captures_as(outlook: Outlook, card: Card, value: int) -> Iterator[Move]:
    built = sum(build.cards for build in outlook.builds if build.value == value)
    if not duties.is_dutiful(outlook, Move(CAPTURE, card, built)):
        return
    tally = up_to(tally_of(outlook.loose), value)
    for left in _groupless(tally, value, min(value, KING)):
        if split_tally(tally - left, value) is not None:
            for loose in every_pick(outlook.loose, tally - left):
                yield Move(CAPTURE, card, built | loose)


def _builds(outlook: Outlook, card: Card, value: int) -> Iterator[Move]:
    for move in _with_builds(outlook, Move(BUILD, card, 0, value), value):
        yield from (move for move in _with_groups(outlook, move, value, card) if move.taken)
    for raised in raisable(outlook, card, value):
        for move in _with_builds(outlook, Move(BUILD, card, raised.cards, value), value):
            yield from _with_groups(outlook, move, value)


def _with_builds(outlook: Outlook, move: Move, value: int) -> Iterator[Move]:
    """The move with each choice of builds of `value` that the mover's duties allow."""
    builds = [build for build in outlook.builds if build.value == value]
    own = [build.cards for build in builds if build.owner == outlook.turn]
    others = [build.cards for build in builds if build.owner != outlook.turn]

    # Taking fewer of one's own builds never mends a broken duty, so stop at the first breach.
    choices = (move._replace(taken=move.taken | cards) for cards in _largest_first(own))
    for choice in takewhile(lambda choice: duties.is_dutiful(outlook, choice), choices):
        for cards in _largest_first(others):
            yield choice._replace(taken=choice.taken | cards)


def _largest_first(builds: Sequence[Cards]) -> Iterator[Cards]:
    for size in range(len(builds), -1, -1):
        yield from map(sum, combinations(builds, size))


def _with_groups(outlook: Outlook, move: Move, value: int, card: Card = 0) -> Iterator[Move]:
    """The move with each set of loose cards that, with `card`, splits into groups of `value`."""
    played = tally_of(card)
    whole = up_to(tally_of(outlook.loose), value) + played
    shapes = shapes_in(whole, value)
    waiting = [shape for shape in shapes if fits(played, shape)] if card else [0]
    seen = set(waiting)
    while waiting:
        tally = waiting.pop()
        for loose in every_pick(outlook.loose, tally - played):
            yield Move(move.kind, move.card, move.taken | loose, move.value)
        for shape in shapes:
            if fits(shape, whole - tally) and tally + shape not in seen:
                seen.add(tally + shape)
                waiting.append(tally + shape)


def _groupless(tally: Tally, value: int, rank: int, sums: int = 1) -> Iterator[Tally]:
    """Each part of the tally, up to `rank`, that holds no group of `value`.

    `sums` has a bit set for each total that the cards chosen so far can make.
    """
    if rank == 0:
        yield 0
        return
    most = 0 if (rank, value) == (ACE, HIGH_ACE) else count_of(tally, rank)
    for count in range(most + 1):
        if sums >> value & 1:
            return
        for rest in _groupless(tally, value, rank - 1, sums):
            yield count * ONE[rank] + rest
        sums |= sums << rank
