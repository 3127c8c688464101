"""Every write to a rating."""

from datetime import datetime
from typing import cast

from accounts.models import RatingChange, User
from accounts.ratings import (
    LEVEL_RATINGS,
    NEWCOMER,
    RATED_REPEATS,
    Rating,
    is_past_the_cap,
    rating_after,
)
from game.models import Match, Result, Seat
from game.sittings import Sitting


def is_rated_for(seat: Seat, match: Match) -> bool:
    """A match that was closed or called off has no results."""
    return bool(match.is_rated and seat.user_id and seat.result)


def rate_match(*, sitting: Sitting) -> None:
    """Change the players' ratings for a match that has just ended. The caller holds its lock."""
    match = sitting.match
    seats = [seat for seat in sitting.seats if is_rated_for(seat, match)]
    if not seats:
        return
    # Two of a user's matches may end at once, and each change must start from the one before it.
    users = User.objects.filter(pk__in=[seat.user_id for seat in seats]).order_by("pk")
    latest: dict[int | None, RatingChange | None] = {
        user.pk: user.rating_changes.first() for user in users.select_for_update(no_key=True)
    }
    ended_at = cast(datetime, match.ended_at)
    for seat in seats:
        (rival,) = sitting.rivals_of(seat)
        last, is_win = latest[seat.user_id], seat.result == Result.WON
        before = _rating_from(last)
        opponent = LEVEL_RATINGS.get(rival.level) or _rating_from(latest.get(rival.user_id))
        is_capped = is_past_the_cap(before, opponent, ended_at, _counted_between(seat, rival))
        after = before if is_capped else rating_after(before, opponent, is_win=is_win)
        RatingChange.objects.create(
            user_id=cast(int, seat.user_id),
            number=last.number + 1 if last else 1,
            match=match,
            result=seat.result,
            is_capped=is_capped,
            opponent_id=rival.user_id,
            opponent_level=rival.level,
            opponent_mu=opponent.mu,
            opponent_sigma=opponent.sigma,
            mu_before=before.mu,
            sigma_before=before.sigma,
            mu=after.mu,
            sigma=after.sigma,
            created_at=ended_at,
        )


def set_leaderboard_listing(*, user: User, is_listed: bool) -> None:
    user.is_on_leaderboard = is_listed
    User.objects.filter(pk=user.pk).update(is_on_leaderboard=is_listed)


def _rating_from(latest: RatingChange | None) -> Rating:
    return latest.after if latest else NEWCOMER


def _counted_between(seat: Seat, rival: Seat) -> list[datetime]:
    if rival.user_id is None:
        return []
    met = RatingChange.objects.filter(user=seat.user_id, opponent=rival.user_id, is_capped=False)
    return list(met.values_list("created_at", flat=True)[:RATED_REPEATS])
