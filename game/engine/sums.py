"""A selection that is no move yet, but is on the way to one."""

from collections.abc import Iterator
from typing import NamedTuple

from game.engine.cards import FACES, Cards, total_of
from game.engine.groups import has_group, split_tally
from game.engine.listing import build_values, raisable
from game.engine.moves import BUILD, CAPTURE, Kind
from game.engine.selections import Selection
from game.engine.state import Outlook
from game.engine.tallies import ONE, tally_of


class PartialSum(NamedTuple):
    """The group that is still being made, after any that are whole."""

    kind: Kind
    value: int
    so_far: int

    @property
    def to_go(self) -> int:
        return self.value - self.so_far


def partial_sum(outlook: Outlook, selection: Selection) -> PartialSum | None:
    """A sum that the table can finish if there is one, and a capture before a build.

    A build that can't be finished is only one of many that weren't meant, so it is never given.
    """
    if not selection.taken or (not outlook.rules.royal and FACES & sum(selection)):
        return None
    sums = [
        PartialSum(kind, value, total_of(cards) % value)
        for kind, value, cards in _plans(outlook, selection)
        if _lacks_one_card(cards, value)
    ]
    rest = outlook.loose & ~selection.taken
    finishable = [partial for partial in sums if has_group(rest, partial.to_go)]
    captures = [partial for partial in sums if partial.kind is CAPTURE]
    return next(iter(finishable + captures), None)


def _plans(outlook: Outlook, selection: Selection) -> Iterator[tuple[Kind, int, Cards]]:
    """Each move that the selected builds allow, with the cards that must then make groups."""
    card, loose = selection.card, selection.taken & outlook.loose
    builds = [build for build in outlook.builds if build.cards & selection.taken]
    for value in outlook.rules.values_of(card):
        if all(build.value == value for build in builds):
            yield CAPTURE, value, loose
    for value in build_values(outlook, card):
        others = [build for build in builds if build.value != value]
        if not others:
            yield BUILD, value, loose | card
        elif len(others) == 1 and others[0] in raisable(outlook, card, value):
            yield BUILD, value, loose


def _lacks_one_card(cards: Cards, value: int) -> bool:
    missing = -total_of(cards) % value
    return bool(missing) and split_tally(tally_of(cards) + ONE[missing], value) is not None
