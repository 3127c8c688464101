"""A selection that is no move yet, but is on the way to one."""

from collections.abc import Iterator
from typing import NamedTuple

from game.engine.cards import KING, Cards, total_of
from game.engine.groups import has_group, splits
from game.engine.listing import build_values, raisable
from game.engine.moves import BUILD, CAPTURE, Kind
from game.engine.selections import Selection
from game.engine.state import Build, HandAndTable, summable


class PartialSum(NamedTuple):
    """The group that is still being made, after any that are whole."""

    kind: Kind
    value: int
    so_far: int

    @property
    def to_go(self) -> int:
        return self.value - self.so_far


def partial_sum(view: HandAndTable, selection: Selection) -> PartialSum | None:
    """A sum that the table can finish if there is one, and a capture before a build.

    A build that can't be finished is only one of many that weren't meant, so it is never given.
    """
    if not selection.taken or view.rules.in_force.values.valueless & sum(selection):
        return None
    sums = [
        PartialSum(kind, value, so_far)
        for kind, value, cards, builds in _plans(view, selection)
        if (so_far := _so_far(cards, builds, value, view.rules.high_aces))
    ]
    finishable = [partial for partial in sums if _can_finish(view, selection, partial)]
    captures = [partial for partial in sums if partial.kind is CAPTURE]
    return next(iter(finishable + captures), None)


def _can_finish(view: HandAndTable, selection: Selection, partial: PartialSum) -> bool:
    builds = [one for one in summable(view, partial.value) if not one.cards & selection.taken]
    return has_group(view.loose & ~selection.taken, partial.to_go, view.rules.high_aces, builds)


def _plans(
    view: HandAndTable, selection: Selection
) -> Iterator[tuple[Kind, int, Cards, list[Build]]]:
    """Each move that the selected builds allow, with all that must then make groups."""
    card, loose = selection.card, selection.taken & view.loose
    builds = [build for build in view.builds if build.cards & selection.taken]
    for kind, values in [
        (CAPTURE, view.rules.values_of(card)),
        (BUILD, build_values(view, card)),
    ]:
        for value in values:
            others = [build for build in builds if build.value != value]
            if all(build in summable(view, value) for build in others):
                yield kind, value, loose | card if kind is BUILD else loose, others
            elif kind is BUILD and len(others) == 1 and others[0] in raisable(view, card, value):
                yield kind, value, loose, []


def _so_far(cards: Cards, builds: list[Build], value: int, high_aces: bool) -> int:
    """What the last group adds up to, if another card or two would make it whole. Otherwise 0."""
    so_far = (total_of(cards) + sum(build.value for build in builds)) % value
    to_go = value - so_far
    ranks = [to_go] if to_go <= KING else [KING, to_go - KING]
    imagined = [Build(rank, cards=0, owner=0) for rank in ranks]
    return so_far if so_far and splits(cards, value, high_aces, [*builds, *imagined]) else 0
