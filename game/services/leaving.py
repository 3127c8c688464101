"""Ending a match early."""

from game.models import Match, Result, Seat
from game.services.errors import Stale
from game.services.locking import locked
from game.services.rounds import end_match
from game.services.starting import Entry, Setup, start_match
from game.sittings import Sitting


def restart_match(*, sitting: Sitting, seat: Seat, entry: Entry) -> Match:
    """Abandon the match, if it is still going, and start another like it."""
    with locked(sitting) as sitting:
        if not sitting.match.is_over:
            _abandon(sitting, sitting.seats[seat.number])
        levels = tuple(other.level for other in sitting.seats[1:])
        return start_match(entry=entry, setup=Setup(sitting.match.rules, levels))


def close_match(*, sitting: Sitting) -> None:
    """Staff end a stuck match. It is nobody's loss."""
    with locked(sitting) as sitting:
        if sitting.match.is_over:
            raise Stale
        end_match(sitting.match)


def _abandon(sitting: Sitting, leaver: Seat) -> None:
    end_match(sitting.match)
    if any(round_.points for round_ in sitting.rounds):
        leaver.result = Result.LOST
        leaver.save(update_fields=["result"])
