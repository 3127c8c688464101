"""A user's rating, and how it got there."""

from typing import NamedTuple

from accounts.models import User
from accounts.profile.presenters.charts import Chart, Reading, chart_of
from accounts.ratings.scale import Rating

CHARTED = 50


class RatingHistory(NamedTuple):
    rating: Rating
    matches: int
    chart: Chart


def rating_history_of(user: User) -> RatingHistory | None:
    changes = list(user.rating_changes.all()[:CHARTED])
    if not changes:
        return None
    latest, earliest = changes[0], changes[-1]
    readings = [Reading(earliest.created_at, earliest.before.points)]
    readings += [Reading(change.created_at, change.after.points) for change in reversed(changes)]
    chart = chart_of(readings, steps=(25, 50, 100, 200, 500))
    return RatingHistory(latest.after, user.rating_changes.counted().count(), chart)
