"""How accurately a user has played lately."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from accounts.profile.presenters.charts import Chart, Reading, chart_of
from accounts.profile.presenters.reviews import ReviewedMatch


class Accuracy(NamedTuple):
    mean: int
    """Of every choice, so a match that was cut short counts for little."""
    matches: int
    chart: Chart


def accuracy_in(reviewed: Sequence[ReviewedMatch]) -> Accuracy | None:
    if not reviewed:
        return None
    mean = fmean([one.accuracy for one in reviewed], [one.choices for one in reviewed])
    readings = [Reading(at, round(one.accuracy)) for one in reviewed if (at := one.match.ended_at)]
    return Accuracy(round(mean), len(reviewed), chart_of(readings, steps=(5, 10, 20, 25), top=100))
