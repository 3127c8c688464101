"""The chart of the expected lead. Places are percentages, so it fits any width."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.mina.advice.review import Verdict
from game.models import MOVES_A_ROUND
from game.pages.review.presenters.choices import points
from game.web.numbers import signed

_MOST_ROUND_LABELS = 6


class Reading(NamedTuple):
    ply: int
    lead: float
    verdict: Verdict | None = None
    rank: int | None = None
    """Its place among the costliest decisions."""


class Spot(NamedTuple):
    x: float
    y: float
    reading: Reading


class Tick(NamedTuple):
    at: float
    label: str


class Chart(NamedTuple):
    spots: list[Spot]
    zero: float
    levels: list[Tick]
    rounds: list[Tick]
    description: str

    @property
    def line(self) -> str:
        return " ".join(f"{spot.x},{spot.y}" for spot in self.spots)

    @property
    def area(self) -> str:
        return f"{self.line} {self.spots[-1].x},{self.zero}"

    @property
    def marks(self) -> list[Spot]:
        """The faults, with the numbered ones last so that they are drawn on top."""
        faults = [spot for spot in self.spots if spot.reading.verdict]
        return sorted(faults, key=lambda spot: spot.reading.rank is not None)


def chart_of(readings: Sequence[Reading], plies: int) -> Chart:
    leads = [reading.lead for reading in readings]
    step = _step(max(leads) - min(leads))
    top, bottom = (step * max(ceil(reach / step), 1) for reach in (max(leads), -min(leads)))

    def x(ply: int) -> float:
        return round(100 * ply / plies, 2)

    def y(lead: float) -> float:
        return round(100 * (top - lead) / (top + bottom), 2)

    starts = list(enumerate(range(0, plies, MOVES_A_ROUND), 1))
    return Chart(
        spots=[Spot(x(reading.ply), y(reading.lead), reading) for reading in readings],
        zero=y(0),
        levels=[Tick(y(lead), signed(lead)) for lead in range(-bottom, top + 1, step)],
        rounds=[
            # Translators: a round's number, on a chart's axis.
            Tick(x(ply), _("R%(number)d") % {"number": number})
            for number, ply in starts[:: ceil(len(starts) / _MOST_ROUND_LABELS)]
        ],
        description=_description(readings),
    )


def _step(span: float) -> int:
    """A round number that gives about four grid lines."""
    steps = (digit * unit for unit in (1, 10, 100, 1000) for digit in (1, 2, 5))
    return next(step for step in steps if 4 * step >= span)


def _description(readings: Sequence[Reading]) -> str:
    leads = [reading.lead for reading in readings]
    # Translators: each is "3 points ahead", "3 points behind" or "level".
    story = _("At best you stood %(best)s, and at worst %(worst)s. The line ends %(last)s.")
    return story % {
        "best": _standing(max(leads)),
        "worst": _standing(min(leads)),
        "last": _standing(leads[-1]),
    }


def _standing(lead: float) -> str:
    if not round(lead, 1):
        return pgettext("neither ahead nor behind", "level")
    standing = _("%(points)s ahead") if lead > 0 else _("%(points)s behind")
    return standing % {"points": points(lead)}
