"""Leaving a match, for now or for good."""

from contextlib import AbstractContextManager
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from game.match_state import MatchState
from game.models import Ending, Match, Seat, Status
from game.services.errors import Refused, Stale
from game.services.matches.open_seats import vacate
from game.services.matches.outages import claim_transaction
from game.services.matches.results import end, end_by_leaving
from game.services.matches.transactions import match_transaction
from game.signals import seat_taken

# How long someone who takes their seat back has for a turn that has already run out.
GRACE = timedelta(minutes=1)


def drop_match(*, state: MatchState, seat: Seat) -> None:
    """Give up a match against the computer, with no other in its place."""
    with match_transaction(state) as state:
        if state.match.is_shared or state.match.is_over:
            raise Stale
        end_by_leaving(state, seat, Ending.DROPPED)


def withdraw(*, state: MatchState, seat: Seat) -> None:
    """Leave a table that has not begun."""
    with match_transaction(state) as state:
        is_still_theirs = state.seat_of(seat.holder) == seat
        if state.match.status != Status.WAITING or not is_still_theirs:
            raise Stale
        vacate(state, seat)


def resign(*, state: MatchState, seat: Seat, by: Seat) -> MatchState:
    with _transaction_for(state, seat, by) as state:
        ending = Ending.RESIGNED if seat == by else Ending.TIMED_OUT
        end_by_leaving(state, _seat_to_act_for(state, seat, by), ending)
    return state


def set_stand_in(*, state: MatchState, seat: Seat, by: Seat, is_wanted: bool) -> MatchState:
    """Hand a seat to the computer, or take it back."""
    if state.match.is_rated:
        raise Refused(_("The computer can’t stand in for a player in a rated match."))
    with _transaction_for(state, seat, by) as state:
        seat = _seat_to_act_for(state, seat, by)
        if not state.match.is_shared or seat.has_stand_in == is_wanted:
            raise Stale
        for one in state.at_device_of(seat):
            one.has_stand_in = is_wanted
            one.save(update_fields=["has_stand_in"])
        match = state.match
        if not is_wanted:
            seat_taken.send(sender=Match, match=match, player=seat.holder)
        if (
            not is_wanted
            and match.idle_limit
            and match.is_idle
            and state.mover in state.at_device_of(seat)
        ):
            match.waiting_since = timezone.now() - match.idle_limit + GRACE
            match.save(update_fields=["waiting_since"])
    return state


def close_match(*, state: MatchState) -> None:
    """Staff end a stuck match. It is nobody's loss."""
    with match_transaction(state) as state:
        if state.match.is_over:
            raise Stale
        end(state, Ending.CLOSED)


def _transaction_for(state: MatchState, seat: Seat, by: Seat) -> AbstractContextManager[MatchState]:
    return match_transaction(state) if seat == by else claim_transaction(state)


def _seat_to_act_for(state: MatchState, seat: Seat, by: Seat) -> Seat:
    """People act for themselves, and for another only once that one has been idle long enough."""
    if state.match.status != Status.LIVE or seat not in (by, state.absentee(by)):
        raise Stale
    return state.seats[seat.number]
