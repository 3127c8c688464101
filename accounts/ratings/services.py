"""Every write to a rating, and whether a match will make one."""

from collections.abc import Iterable
from datetime import datetime
from typing import cast

from django.utils import timezone

from accounts.models import RatingChange, User
from accounts.ratings.scale import (
    LEVEL_RATINGS,
    NEWCOMER,
    RATED_REPEATS,
    Rating,
    is_past_the_cap,
    rating_after,
)
from game.match_state import MatchState
from game.models import Match, Result, Round, Seat


def is_rated_for(seat: Seat, match: Match) -> bool:
    """A match that was closed or called off has no results."""
    return bool(match.is_rated and seat.user_id and seat.result)


def ended_early(rounds: Iterable[Round]) -> bool:
    return not any(round_.points for round_ in rounds)


def note_ratings(*, state: MatchState) -> None:
    """Keep them on the seats, so that drawing the table reads no account."""
    if not state.match.is_rated:
        return
    for seat in state.seats:
        latest = RatingChange.objects.filter(user=seat.user_id).first() if seat.user_id else None
        seat.rating = (LEVEL_RATINGS.get(seat.level) or _rating_from(latest)).points
    Seat.objects.bulk_update(state.seats, ["rating"])


def rate_match(*, state: MatchState) -> None:
    """Change the players' ratings for a match that has just ended. The caller holds its lock."""
    match = state.match
    seats = [seat for seat in state.seats if is_rated_for(seat, match)]
    if not seats:
        return
    # Two of a user's matches may end at once, and each change must start from the one before it.
    users = User.objects.filter(pk__in=[seat.user_id for seat in seats]).order_by("pk")
    latest: dict[int | None, RatingChange | None] = {
        user.pk: user.rating_changes.first() for user in users.select_for_update(no_key=True)
    }
    ended_at, is_early = cast(datetime, match.ended_at), ended_early(state.rounds)
    for seat in seats:
        (rival,) = state.rivals_of(seat)
        last, is_win = latest[seat.user_id], seat.result == Result.WON
        before = _rating_from(last)
        opponent = LEVEL_RATINGS.get(rival.level) or _rating_from(latest.get(rival.user_id))
        met = _counted_between(seat.user_id, rival.user_id)
        is_capped = is_past_the_cap(before, opponent, ended_at, met)
        after = rating_after(before, opponent, is_win=is_win, is_early=is_early)
        after = before if is_capped else after
        RatingChange.objects.create(
            user_id=cast(int, seat.user_id),
            number=last.number + 1 if last else 1,
            match=match,
            result=seat.result,
            is_capped=is_capped,
            is_early=is_early,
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


def capped_ratings(match: Match, newcomer_id: int | None) -> tuple[Rating, Rating] | None:
    """The two players' ratings, if the cap held when the match ended, or would if it ended now."""
    if match.is_over:
        change = match.rating_changes.filter(is_capped=True).first()
        return (change.before, change.opponent_rating) if change else None
    users = list(
        User.objects.filter(pk__in=[newcomer_id, *match.seats.values_list("user", flat=True)])
    )
    if len(users) < 2:
        # A rematch is waiting for the last match's other player.
        users = list(User.objects.filter(seats__match__rematch=match).distinct())
    if len(users) != 2:
        return None
    one, other = (user.rating or NEWCOMER for user in users)
    met = _counted_between(users[0].pk, users[1].pk)
    return (one, other) if is_past_the_cap(one, other, timezone.now(), met) else None


def set_leaderboard_listing(*, user: User, is_listed: bool) -> None:
    user.is_on_leaderboard = is_listed
    User.objects.filter(pk=user.pk).update(is_on_leaderboard=is_listed)


def _rating_from(latest: RatingChange | None) -> Rating:
    return latest.after if latest else NEWCOMER


def _counted_between(user_id: int | None, rival_id: int | None) -> list[datetime]:
    if rival_id is None:
        return []
    met = RatingChange.objects.filter(user=user_id, opponent=rival_id, is_capped=False)
    return list(met.values_list("created_at", flat=True)[:RATED_REPEATS])
