"""Leaving a match, for now or for good."""

from game.models import Match, Result, Seat, Status
from game.services.errors import Refused, Stale
from game.services.locking import locked
from game.services.rounds import end_match
from game.services.starting import Entry, Setup, start_match
from game.sittings import Sitting


def restart_match(*, sitting: Sitting, seat: Seat, entry: Entry) -> Match:
    """Abandon the match, if it is still going, and start another like it."""
    if sitting.match.is_shared:
        raise Refused("A shared table can't be restarted. Resign, and then offer a rematch.")
    with locked(sitting) as sitting:
        if not sitting.match.is_over:
            _abandon(sitting, sitting.seats[seat.number])
        return start_match(entry=entry, setup=Setup.like(sitting, host=seat))


def resign(*, sitting: Sitting, seat: Seat, by: Seat) -> Sitting:
    """End the match. Before it has begun, anyone but the host just gives up their seat."""
    with locked(sitting) as sitting:
        match, seat = sitting.match, _seat_to_act_for(sitting, seat, by)
        if match.status == Status.WAITING and seat.number != match.host:
            Seat(id=seat.id, match=match, number=seat.number, is_open=True).save()
        else:
            _abandon(sitting, seat)
    return sitting


def set_stand_in(*, sitting: Sitting, seat: Seat, by: Seat, is_wanted: bool) -> Sitting:
    """Hand a seat to the computer, or take it back."""
    with locked(sitting) as sitting:
        seat = _seat_to_act_for(sitting, seat, by)
        match = sitting.match
        if match.status != Status.LIVE or not match.is_shared or seat.has_stand_in == is_wanted:
            raise Stale
        seat.has_stand_in = is_wanted
        seat.save(update_fields=["has_stand_in"])
    return sitting


def close_match(*, sitting: Sitting) -> None:
    """Staff end a stuck match. It is nobody's loss."""
    with locked(sitting) as sitting:
        if sitting.match.is_over:
            raise Stale
        end_match(sitting.match)


def _seat_to_act_for(sitting: Sitting, seat: Seat, by: Seat) -> Seat:
    """People act for themselves, and for another only once that one has been idle long enough."""
    if sitting.match.is_over or seat not in (by, sitting.absentee(by)):
        raise Stale
    return sitting.seats[seat.number]


def _abandon(sitting: Sitting, leaver: Seat) -> None:
    end_match(sitting.match, left_by=leaver.number)
    if any(round_.points for round_ in sitting.rounds):
        leaver.result = Result.LOST
        leaver.save(update_fields=["result"])
