"""What a table that is played over days adds, for someone who has just come back or may go."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from game.match_state import MatchState
from game.models import Seat

# Someone who moved more lately than this has not been away.
AWAY_AFTER = timedelta(minutes=2)


class SlowPlay(NamedTuple):
    last_move_at: datetime | None
    away_since: datetime | None
    """When the player last moved, unless that was just now."""
    missed: int
    """How many moves there have been since, if the player is now awaited or was stood in for."""
    may_close: bool
    """The table waits for another person, and needs nothing of this page."""


def slow_play_at(state: MatchState, seat: Seat) -> SlowPlay | None:
    match, mover = state.match, state.mover
    if not match.is_slow or match.is_over:
        return None
    moves = match.moves.order_by("-ply")
    last, own = moves.first(), moves.filter(seat=seat.number, by_stand_in=False).first()
    since = own.played_at if own else match.created_at
    is_back = timezone.now() - since > AWAY_AFTER
    missed = state.ply - (own.ply + 1 if own else 0)
    return SlowPlay(
        last_move_at=last.played_at if last else None,
        away_since=since if is_back else None,
        missed=missed if is_back and (mover == seat or seat.has_stand_in) else 0,
        may_close=bool(mover and mover.device != seat.device and not mover.is_computer_played),
    )
