"""Leaving a match, for now or for good."""

from contextlib import AbstractContextManager
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from game.models import Ending, Match, Seat, Status
from game.services.endings import end_by_leaving
from game.services.errors import Refused, Stale
from game.services.joining import check_repeatable, join_or_start_rematch
from game.services.outages import claim_transaction
from game.services.rounds import end_match
from game.services.starting import Entry, Setup
from game.services.transactions import match_transaction
from game.services.vacating import vacate as vacate
from game.sittings import Sitting

# How long someone who takes their seat back has for a turn that has already run out.
GRACE = timedelta(minutes=1)


def restart_match(*, sitting: Sitting, seat: Seat, entry: Entry) -> Match:
    """Abandon the match, if it is still going, for another like it. Asking again finds that one."""
    if sitting.match.is_shared:
        raise Refused(_("A shared table can't be restarted. Resign, and then offer a rematch."))
    check_repeatable(sitting.match)
    setup = Setup.like(sitting, host=seat)
    with match_transaction(sitting.latest_for(seat.holder)) as sitting:
        seat = sitting.seats[seat.number]
        if not sitting.match.is_over:
            end_by_leaving(sitting, seat, Ending.RESTARTED)
        return join_or_start_rematch(sitting, seat, entry, setup)


def drop_match(*, sitting: Sitting, seat: Seat) -> None:
    """Give up a match against the computer, with no other in its place."""
    with match_transaction(sitting) as sitting:
        if sitting.match.is_shared or sitting.match.is_over:
            raise Stale
        end_by_leaving(sitting, seat, Ending.DROPPED)


def withdraw(*, sitting: Sitting, seat: Seat) -> None:
    """Leave a table that has not begun."""
    with match_transaction(sitting) as sitting:
        is_still_theirs = sitting.seat_of(seat.holder) == seat
        if sitting.match.status != Status.WAITING or not is_still_theirs:
            raise Stale
        vacate(sitting.match, seat)


def resign(*, sitting: Sitting, seat: Seat, by: Seat) -> Sitting:
    with _transaction_for(sitting, seat, by) as sitting:
        ending = Ending.RESIGNED if seat == by else Ending.TIMED_OUT
        end_by_leaving(sitting, _seat_to_act_for(sitting, seat, by), ending)
    return sitting


def set_stand_in(*, sitting: Sitting, seat: Seat, by: Seat, is_wanted: bool) -> Sitting:
    """Hand a seat to the computer, or take it back."""
    if sitting.match.is_rated:
        raise Refused(_("The computer can’t stand in for a player in a rated match."))
    with _transaction_for(sitting, seat, by) as sitting:
        seat = _seat_to_act_for(sitting, seat, by)
        if not sitting.match.is_shared or seat.has_stand_in == is_wanted:
            raise Stale
        seat.has_stand_in = is_wanted
        seat.save(update_fields=["has_stand_in"])
        match = sitting.match
        if not is_wanted and match.idle_limit and match.is_idle and sitting.mover == seat:
            match.waiting_since = timezone.now() - match.idle_limit + GRACE
            match.save(update_fields=["waiting_since"])
    return sitting


def close_match(*, sitting: Sitting) -> None:
    """Staff end a stuck match. It is nobody's loss."""
    with match_transaction(sitting) as sitting:
        if sitting.match.is_over:
            raise Stale
        end_match(sitting.match)


def _transaction_for(sitting: Sitting, seat: Seat, by: Seat) -> AbstractContextManager[Sitting]:
    return match_transaction(sitting) if seat == by else claim_transaction(sitting)


def _seat_to_act_for(sitting: Sitting, seat: Seat, by: Seat) -> Seat:
    """People act for themselves, and for another only once that one has been idle long enough."""
    if sitting.match.status != Status.LIVE or seat not in (by, sitting.absentee(by)):
        raise Stale
    return sitting.seats[seat.number]
