"""The kind of mistake that costs a user most."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from accounts.profile.presenters.reviews import Fault, ReviewedMatch
from game.engine import Kind
from game.mina.advice.review import Verdict, thresholds

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class MistakeKind(NamedTuple):
    name: "StrOrPromise"
    advice: "StrOrPromise"
    lesson: str
    """The slug of one that helps."""


MISSED_CAPTURE = MistakeKind(
    _("Passing up a capture"),
    _("Before you trail or build, see what each card in your hand would take now."),
    "sums",
)
WRONG_CAPTURE = MistakeKind(
    _("Making the wrong capture"),
    _("Look for a second set, and compare what each capture wins and what it leaves behind."),
    "sets",
)
EARLY_CAPTURE = MistakeKind(
    _("Capturing too soon"),
    _("A small capture can wait, if its card would win more with a build or later in the deal."),
    "build",
)
MISSED_BUILD = MistakeKind(
    _("Missing a build"),
    _("Before you trail, see whether one card makes a sum on the table that another can take."),
    "build",
)
WRONG_BUILD = MistakeKind(
    _("Making the wrong build"),
    _("Before you build, count how many cards of that value the others might still hold."),
    "count",
)
WRONG_TRAIL = MistakeKind(
    _("Trailing the wrong card"),
    _("Keep spades and points back, and check what your card adds up to with those on the table."),
    "safe",
)

# By what was played, and what the expert would have played.
KINDS = {
    (Kind.CAPTURE, Kind.CAPTURE): WRONG_CAPTURE,
    (Kind.CAPTURE, Kind.BUILD): EARLY_CAPTURE,
    (Kind.CAPTURE, Kind.TRAIL): EARLY_CAPTURE,
    (Kind.BUILD, Kind.CAPTURE): MISSED_CAPTURE,
    (Kind.BUILD, Kind.BUILD): WRONG_BUILD,
    (Kind.BUILD, Kind.TRAIL): WRONG_BUILD,
    (Kind.TRAIL, Kind.CAPTURE): MISSED_CAPTURE,
    (Kind.TRAIL, Kind.BUILD): MISSED_BUILD,
    (Kind.TRAIL, Kind.TRAIL): WRONG_TRAIL,
}


class CostliestMistake(NamedTuple):
    kind: MistakeKind
    times: int
    share: int
    """Of what all of the player's faults cost, in per cent."""
    worst: Fault


def costliest_mistake_in(reviewed: Iterable[ReviewedMatch]) -> CostliestMistake | None:
    by_kind = defaultdict(list)
    for one in reviewed:
        for fault in one.faults:
            by_kind[KINDS[fault.played.kind, fault.grade.best.kind]].append(fault)
    if not by_kind:
        return None
    costs = {kind: sum(map(_cost_of, faults)) for kind, faults in by_kind.items()}
    kind = max(costs, key=costs.__getitem__)
    share = round(100 * costs[kind] / sum(costs.values()))
    return CostliestMistake(kind, len(by_kind[kind]), share, max(by_kind[kind], key=_cost_of))


def _cost_of(fault: Fault) -> float:
    """In blunders, since a point is worth less in some games. Giving up the match is at least 1."""
    cost = fault.grade.cost / thresholds(fault.match.rules)[Verdict.BLUNDER]
    return max(cost, 1) if fault.grade.is_decisive else cost
