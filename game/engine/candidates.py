"""A short list of the legal moves that are most often worth playing.

Captures and builds here leave no group of their value behind and take the best suits. The list
is never empty while the round lasts, and the work is bounded on any table.
"""

from collections.abc import Sequence
from functools import lru_cache

from game.engine import duties
from game.engine.cards import DECK, OF_RANK, Card, Cards, each, rank_of
from game.engine.groups import has_group, pick, shapes_in, tally_with
from game.engine.listing import build_values, face_captures, raisable
from game.engine.moves import BUILD, CAPTURE, TRAIL, Move
from game.engine.state import Build, HandAndTable, summable
from game.engine.tallies import (
    MOST_OF_A_RANK,
    ONE,
    Tally,
    best_pick,
    count_of,
    fits,
    fitting,
    tally_of,
    up_to,
)

# Enough to find every gathering on an ordinary table. A crowded one gets the first few.
_MAX_STEPS = 24
_TRAILS = {card: Move(TRAIL, card) for card in DECK}


def candidate_moves(view: HandAndTable) -> list[Move]:
    return candidate_captures(view) + candidate_builds(view) + trails(view)


def trails(view: HandAndTable) -> list[Move]:
    if view.builds and duties.own_builds(view):
        return []
    if view.rules.in_force.must_match:
        return [_TRAILS[card] for card in each(view.hand) if not duties.matches_due(view, card)]
    return [_TRAILS[card] for card in each(view.hand)]


def candidate_captures(view: HandAndTable) -> list[Move]:
    moves: list[Move] = []
    values_of = view.rules.in_force.values.of_card
    for card in each(view.hand):
        values = values_of[card]
        if not values and view.loose & OF_RANK[rank_of(card)]:
            moves += _largest(list(face_captures(view, card)))
        for value in values:
            for taken in _takings(view, value):
                if taken and (move := Move(CAPTURE, card, taken)) not in moves:
                    moves.append(move)
    return _dutiful(view, moves)


def candidate_builds(view: HandAndTable) -> list[Move]:
    moves = []
    for card, value in _build_plans(view):
        for taken in _takings(view, value, ONE[rank_of(card)]):
            if taken:
                moves.append(Move(BUILD, card, taken, value))
        # With open builds, a raise is just one more gathering.
        may_raise = view.builds and not view.rules.open_builds
        for raised in raisable(view, card, value) if may_raise else ():
            for taken in _takings(view, value):
                moves.append(Move(BUILD, card, taken | raised.cards, value))
    return _dutiful(view, moves)


def _largest(moves: list[Move]) -> list[Move]:
    return [move for move in moves if move.taken.bit_count() == moves[-1].taken.bit_count()]


def _build_plans(view: HandAndTable) -> list[tuple[Card, int]]:
    if view.hand.bit_count() < 2 and not view.rules.partner_builds:
        return []
    return [(card, value) for card in each(view.hand) for value in build_values(view, card)]


def _dutiful(view: HandAndTable, moves: list[Move]) -> list[Move]:
    if not view.builds or not (view.rules.partner_builds or duties.own_builds(view)):
        return moves
    return [move for move in moves if duties.is_dutiful(view, move)]


def _takings(view: HandAndTable, value: int, played: Tally = 0) -> Sequence[Cards]:
    """Ways to take all the builds and groups of `value`, with any played card in a group."""
    loose, high_aces = up_to(view.loose, value), view.rules.high_aces
    if view.builds and (lower := summable(view, value)):
        takings = _takings_with(loose, lower, value, high_aces, played)
    else:
        takings = _loose_takings(loose, value, high_aces, played)
    built = 0
    for build in view.builds:
        if build.value == value:
            built |= build.cards
    return [built | loose for loose in takings] if built else takings


def _takings_with(
    loose: Cards, builds: list[Build], value: int, high_aces: bool, played: Tally
) -> tuple[Cards, ...]:
    # The played card needs a place in the tally too, so a full rank gives one up.
    tally = tally_with(loose, builds)
    tally -= played if played and count_of(tally, rank_of(played)) == MOST_OF_A_RANK else 0
    takings = []
    for gathering in _gatherings(tally, value, high_aces, played):
        taken = pick(loose, builds, gathering)
        left = [build for build in builds if not build.cards & taken]
        # Builds that the tally had no room for can make further groups.
        if has_group(loose & ~taken, value, high_aces, left):
            taken |= _takings_with(loose & ~taken, left, value, high_aces, 0)[0]
        takings.append(taken)
    return tuple(dict.fromkeys(takings))


@lru_cache(1 << 13)
def _loose_takings(loose: Cards, value: int, high_aces: bool, played: Tally) -> tuple[Cards, ...]:
    gatherings = _gatherings(tally_of(loose), value, high_aces, played)
    return tuple([tally and best_pick(loose, tally) for tally in gatherings])


@lru_cache(1 << 13)
def _gatherings(loose: Tally, value: int, high_aces: bool, played: Tally) -> tuple[Tally, ...]:
    """Parts of `loose` that, with the played card, split into groups and leave none behind."""
    shapes = shapes_in(loose + played, value, high_aces)
    firsts = [shape for shape in shapes if fits(played, shape)] if played else [0]

    # Depth first, with the smallest groups on top because they pack best.
    waiting = [(loose + played - shape, shapes) for shape in reversed(firsts)]
    seen: set[Tally] = set()
    found: list[Tally] = []
    while waiting and (len(seen) < _MAX_STEPS or not found):
        left, shapes = waiting.pop()
        if left in seen:
            continue
        seen.add(left)
        shapes = fitting(shapes, left)
        if not shapes:
            found.append(loose - left)
        waiting += [(left - shape, shapes) for shape in reversed(shapes)]
    return tuple(found)
