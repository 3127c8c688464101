"""Ending a match early."""

from game.models import Match, Result, Seat, Status
from game.services.locking import locked
from game.services.starting import Entry, Setup, start_match
from game.sittings import Sitting


def restart_match(*, sitting: Sitting, seat: Seat, entry: Entry) -> Match:
    """Abandon the match, if it is still going, and start another like it."""
    with locked(sitting) as sitting:
        if not sitting.match.is_over:
            _abandon(sitting, sitting.seats[seat.number])
        levels = tuple(other.level for other in sitting.seats[1:])
        return start_match(entry=entry, setup=Setup(sitting.match.rules, levels))


def _abandon(sitting: Sitting, leaver: Seat) -> None:
    sitting.match.status = Status.ABANDONED
    sitting.match.save(update_fields=["status"])
    if sitting.rounds[0].points:
        leaver.result = Result.LOST
        leaver.save(update_fields=["result"])
