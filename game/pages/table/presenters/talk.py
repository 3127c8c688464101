"""What is said at a shared table, over the felt: phrases, and news of a reissued seat."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from game.match_state import MatchState
from game.models import Seat
from game.models.heartbeats import CLOCK_SKEW

PHRASE_SHOWN_FOR = timedelta(seconds=7)


class Said(NamedTuple):
    seat: Seat
    name: str
    seconds_left: int


class Talk(NamedTuple):
    said: list[Said]
    reissued: list[Seat]
    """These stay until every seat has had two turns, so that nobody misses it."""
    has_countdown: bool


def talk_at(state: MatchState, names: list[str], away_since: datetime | None = None) -> Talk | None:
    """A player who has been away is also shown what was said meanwhile."""
    match, mover = state.match, state.mover
    if not match.is_shared:
        return None
    now = timezone.now()
    since, ply = now - PHRASE_SHOWN_FOR, state.ply - 2 * len(state.seats)
    return Talk(
        said=[
            Said(seat, name, ((now if away_since else seat.phrase_at) - since).seconds + 1)
            for seat, name in zip(state.seats, names, strict=True)
            if seat.phrase_at and (away_since or since) < seat.phrase_at < now + CLOCK_SKEW
        ],
        reissued=[
            seat
            for seat in state.seats
            if mover and seat.reissued_at_ply is not None and seat.reissued_at_ply > ply
        ],
        has_countdown=bool(mover and not mover.is_computer_played and match.is_timed),
    )
