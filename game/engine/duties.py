"""What the owner of a build must do, and a card that matches."""

from collections.abc import Collection

from game.engine.cards import ACE, ACES, HIGH_ACE, OF_RANK, Card, Cards, rank_of
from game.engine.moves import Move
from game.engine.rules import Rules
from game.engine.state import Build, HandAndTable, owner_after


def own_builds(view: HandAndTable) -> list[Build]:
    return [build for build in view.builds if build.owner == view.turn]


def partners_builds(view: HandAndTable) -> list[Build]:
    """Those that the mover may add to without holding their card."""
    partner = view.rules.partner_to_build_for(view.turn)
    return [build for build in view.builds if build.owner == partner]


def unanswered(rules: Rules, hand: Cards, values: Collection[int]) -> int | None:
    """A value among these that the hand holds no card for, if there is one."""
    for value in values:
        if not hand & rules.in_force.values.captors[value]:
            return value
    if HIGH_ACE in values and ACE in values and (hand & ACES).bit_count() < 2:
        return HIGH_ACE
    return None


def stranded_by(view: HandAndTable, move: Move) -> int | None:
    """A value that the mover would own after the move with no card to capture it."""
    values = [build.value for build in own_builds(view) if not build.cards & move.taken]
    if move.value and owner_after(view, move) == view.turn:
        values.append(move.value)
    return unanswered(view.rules, view.hand ^ move.card, values)


def neglects(view: HandAndTable, move: Move) -> bool:
    """Whether an owner leaves all of their builds alone, which `strict_builds` forbids."""
    if not view.rules.strict_builds:
        return False
    owned = own_builds(view)
    return bool(owned) and not any(build.cards & move.taken for build in owned)


def is_dutiful(view: HandAndTable, move: Move) -> bool:
    """Whether a capture or a build keeps to the mover's duties."""
    return stranded_by(view, move) is None and not neglects(view, move)


def matches_due(view: HandAndTable, card: Card) -> Cards:
    """The loose cards that this one must take, unless it builds."""
    if view.rules.in_force.must_match and rank_of(card) in view.rules.values_of(card):
        return view.loose & OF_RANK[rank_of(card)]
    return 0


def may_raise(view: HandAndTable, build: Build) -> bool:
    return build.owner != view.turn or view.rules.in_force.may_raise_own
