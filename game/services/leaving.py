"""Leaving a match, for now or for good."""

from game.models import Match, Result, Seat, Status
from game.services.errors import Refused, Stale
from game.services.rounds import end_match
from game.services.starting import Entry, Setup, start_match
from game.services.transactions import match_transaction
from game.sittings import Sitting


def restart_match(*, sitting: Sitting, seat: Seat, entry: Entry) -> Match:
    """Abandon the match, if it is still going, and start another like it."""
    if sitting.match.is_shared:
        raise Refused("A shared table can't be restarted. Resign, and then offer a rematch.")
    with match_transaction(sitting) as sitting:
        if not sitting.match.is_over:
            _abandon(sitting, sitting.seats[seat.number])
        return start_match(entry=entry, setup=Setup.like(sitting, host=seat))


def withdraw(*, sitting: Sitting, seat: Seat) -> None:
    """Leave a table that has not begun."""
    with match_transaction(sitting) as sitting:
        is_still_theirs = sitting.seat_of(seat.holder) == seat
        if sitting.match.status != Status.WAITING or not is_still_theirs:
            raise Stale
        vacate(sitting.match, seat)


def vacate(match: Match, seat: Seat) -> None:
    """The host's going closes a waiting table, and anyone else's opens their seat again."""
    if seat.number == match.host:
        end_match(match, left_by=seat.number)
    else:
        Seat(id=seat.id, match=match, number=seat.number, is_open=True).save()


def resign(*, sitting: Sitting, seat: Seat, by: Seat) -> Sitting:
    with match_transaction(sitting) as sitting:
        _abandon(sitting, _seat_to_act_for(sitting, seat, by), timed_out=seat != by)
    return sitting


def set_stand_in(*, sitting: Sitting, seat: Seat, by: Seat, is_wanted: bool) -> Sitting:
    """Hand a seat to the computer, or take it back."""
    with match_transaction(sitting) as sitting:
        seat = _seat_to_act_for(sitting, seat, by)
        if not sitting.match.is_shared or seat.has_stand_in == is_wanted:
            raise Stale
        seat.has_stand_in = is_wanted
        seat.save(update_fields=["has_stand_in"])
    return sitting


def close_match(*, sitting: Sitting) -> None:
    """Staff end a stuck match. It is nobody's loss."""
    with match_transaction(sitting) as sitting:
        if sitting.match.is_over:
            raise Stale
        end_match(sitting.match)


def _seat_to_act_for(sitting: Sitting, seat: Seat, by: Seat) -> Seat:
    """People act for themselves, and for another only once that one has been idle long enough."""
    if sitting.match.status != Status.LIVE or seat not in (by, sitting.absentee(by)):
        raise Stale
    return sitting.seats[seat.number]


def _abandon(sitting: Sitting, leaver: Seat, *, timed_out: bool = False) -> None:
    end_match(sitting.match, left_by=leaver.number, timed_out=timed_out)
    if any(round_.points for round_ in sitting.rounds):
        leaver.result = Result.LOST
        leaver.save(update_fields=["result"])
