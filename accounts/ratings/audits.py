"""Working every rating out again, from each user's first rated match."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from math import isclose

from accounts.models import RatingChange
from accounts.ratings.scale import NEWCOMER, Rating, is_past_the_cap, rating_after
from accounts.ratings.services import ended_early, is_rated_for
from game.models import Match, Result


def faults_in_changes(match: Match) -> Iterator[str]:
    """Whether a match has the changes that it should, and they tell of it truly."""
    if not match.is_rated:
        return
    changes = {change.user_id: change for change in match.rating_changes.all()}
    seats = list(match.seats.all())
    rated = {seat.user_id: seat for seat in seats if is_rated_for(seat, match)}
    for user_id, seat in rated.items():
        change = changes.get(user_id) if user_id else None
        if change is None:
            yield f"Seat {seat.number} {seat.result} a rated match, but has no rating change."
            continue
        rival = next(other for other in seats if other != seat)
        stored = (change.result, change.opponent_id, change.opponent_level, change.created_at)
        if stored != (seat.result, rival.user_id, rival.level, match.ended_at):
            yield f"Rating change {change.pk} has another result, opponent or time than the match."
        if change.is_early not in (None, ended_early(match.rounds.all())):
            yield f"Rating change {change.pk} is wrong about whether a round was finished."
        # A level's rating may be measured again, and a former player's is gone. Those stand.
        theirs = changes.get(rival.user_id) if rival.user_id else None
        if theirs and change.opponent_rating != theirs.before:
            yield f"Rating change {change.pk} does not use the rating that the opponent had."
    for user_id, change in changes.items():
        if user_id not in rated:
            yield f"Rating change {change.pk} is for a match that gave its owner no result."


def faults_in_ratings() -> Iterator[str]:
    """A user's changes are read in one query, so a match that ends meanwhile can't confuse it."""
    for change in RatingChange.objects.filter(match__is_rated=False):
        yield f"Rating change {change.pk} is for a match that was not rated."
    users = RatingChange.objects.order_by("user").values_list("user", flat=True).distinct()
    for user_id in list(users):
        yield from _faults_in_history(RatingChange.objects.filter(user=user_id).order_by("number"))


def _faults_in_history(changes: Iterable[RatingChange]) -> Iterator[str]:
    rating, number = NEWCOMER, 0
    counted: dict[int, list[datetime]] = defaultdict(list)
    for change in changes:
        name = f"Rating change {change.pk}"
        if (change.number, change.before) != (number + 1, rating):
            yield f"{name} does not follow on from its owner's last."
        if change.opponent_id:
            earlier = counted[change.opponent_id]
            is_due = is_past_the_cap(
                change.before, change.opponent_rating, change.created_at, earlier
            )
            if change.is_capped != is_due:
                yield f"{name} is wrong about the cap on repeats."
            if not change.is_capped:
                earlier.insert(0, change.created_at)
        elif change.opponent_level and change.is_capped:
            yield f"{name} is capped, but no match against the computer is."
        # Processors may differ in the last digit of an exponential.
        if not all(map(isclose, change.after, due := _due_after(change))):
            yield f"{name} should give {_told(due)}, not {_told(change.after)}."
        rating, number = change.after, change.number


def _due_after(change: RatingChange) -> Rating:
    if change.is_capped:
        return change.before
    try:
        is_win, is_early = change.result == Result.WON, bool(change.is_early)
        return rating_after(change.before, change.opponent_rating, is_win=is_win, is_early=is_early)
    except OverflowError:
        # Only damage puts two ratings so far apart.
        return Rating(float("nan"), float("nan"))


def _told(rating: Rating) -> str:
    return f"{rating.mu:.2f} ± {rating.sigma:.2f}"
