"""The established players who have asked to be listed."""

from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from accounts.models import RatingChange, User
from accounts.ratings import ESTABLISHED_SIGMA

LISTED = 100


class Row(NamedTuple):
    place: int
    """Those whose ratings look the same share one."""
    user: User
    points: int
    matches: int


def leaderboard_for(viewer: User | None) -> list[Row]:
    """The top of the list, and then the viewer if they are further down."""
    ranked = _latest_changes().select_related("user").order_by("-mu", "user")
    rows: list[Row] = []
    for place, change in enumerate(ranked[:LISTED], 1):
        is_tied = rows and rows[-1].points == change.after.points
        rows.append(_row(rows[-1].place if is_tied else place, change))
    if viewer and len(rows) == LISTED and viewer not in (row.user for row in rows):
        for change in ranked.filter(user=viewer):
            ahead = ranked.filter(mu__gt=change.after.points + 0.5).count()
            rows.append(_row(ahead + 1, change))
    return rows


def _latest_changes() -> QuerySet[RatingChange]:
    latest = RatingChange.objects.filter(user=OuterRef("pk")).values("pk")[:1]
    listed = User.objects.filter(is_on_leaderboard=True, is_active=True)
    ids = listed.annotate(latest=Subquery(latest)).values("latest")
    return RatingChange.objects.filter(pk__in=ids, sigma__lte=ESTABLISHED_SIGMA)


def _row(place: int, change: RatingChange) -> Row:
    return Row(place, change.user, change.after.points, change.number)
