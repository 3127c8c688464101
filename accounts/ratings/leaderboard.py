"""The established players who have asked to be listed."""

from typing import NamedTuple

from django.db.models import Count

from accounts.models import RatingChange, User
from accounts.ratings.scale import LEADERBOARD_PLACES


class Row(NamedTuple):
    place: int
    """Those whose ratings look the same share one."""
    user: User
    points: int
    matches: int


def leaderboard_for(viewer: User | None) -> list[Row]:
    """The top of the list, and then the viewer if they are further down."""
    ranked = RatingChange.objects.ranked().select_related("user")
    places: dict[User, tuple[int, int]] = {}
    first_with: dict[int, int] = {}
    for place, change in enumerate(ranked[:LEADERBOARD_PLACES], 1):
        points = change.after.points
        places[change.user] = first_with.setdefault(points, place), points
    if viewer and len(places) == LEADERBOARD_PLACES and viewer not in places:
        for change in ranked.filter(user=viewer):
            points = change.after.points
            places[viewer] = ranked.filter(mu__gt=points + 0.5).count() + 1, points
    counted = RatingChange.objects.counted().filter(user__in=places).order_by()
    matches = dict(counted.values_list("user").annotate(Count("id")))
    return [
        Row(place, user, points, matches.get(user.pk, 0))
        for user, (place, points) in places.items()
    ]
