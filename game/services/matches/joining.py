"""Filling a table's open seats. Play begins when the last is taken."""

from contextlib import suppress

from django.utils.translation import gettext as _

from game.match_state import MatchState
from game.models import Match, Seat
from game.services.errors import Refused, Stale
from game.services.matches.namesakes import number_namesakes
from game.services.matches.open_seats import deal_if_ready, give_to_computer
from game.services.matches.outages import claim_transaction, make_up_for_outage
from game.services.matches.starting import (
    Entry,
    check_may_play,
    seat_person,
)
from game.services.matches.transactions import match_transaction
from game.signals import seat_taken


def join_match(*, state: MatchState, entry: Entry, preferred: int | None = None) -> None:
    """Seat a person, in their preferred seat if it is open. Joining twice changes nothing."""
    if state.match.has_lapsed:
        make_up_for_outage()
    with suppress(Stale), match_transaction(state, restarts_wait=True) as state:
        seat = state.seat_of(entry.player)
        if seat and seat not in state.awaited_seats:
            raise Stale
        if seat:
            entry = entry.as_holder_of(seat)
        elif not state.open_seats:
            raise Refused(why_closed(state))
        elif (asked := state.match.challenged) and not asked.is_held_by(entry.player):
            raise Refused(_("This challenge is for someone else."))
        elif state.match.is_in_lobby and not state.match.members.present().exists():
            # Their minute would start, and the newcomer could claim the match.
            raise Refused(_("Nobody is at this table just now. You can join once someone is back."))
        check_may_play(entry.player, is_rated=state.match.is_rated)
        if state.match.has_lapsed:
            raise Refused(_("This rated invitation has waited too long. Ask for a new one."))
        seat = seat or min(state.open_seats, key=lambda seat: seat.number != preferred)
        seat_person(seat, entry)
        seat.save()
        number_namesakes(state.seats, newcomer=seat)
        seat_taken.send(sender=Match, match=state.match, player=entry.player)
        deal_if_ready(state)


def may_fill(state: MatchState, seat: Seat) -> bool:
    """The host decides when to stop waiting for people, unless the host has gone quiet."""
    match = state.match
    may_decide = match.is_idle or (seat.number == match.host and not match.seating_number)
    return bool(state.awaited_seats) and may_decide and not (match.is_rated or seat.is_reserved)


def fill_with_computer(*, state: MatchState, seat: Seat, level: str) -> MatchState:
    with claim_transaction(state) as state:
        if not may_fill(state, state.seats[seat.number]):
            raise Stale
        for awaited in state.awaited_seats:
            give_to_computer(state, awaited, level)
        deal_if_ready(state)
    return state


def why_closed(state: MatchState) -> str:
    """Why a table has no seat for a newcomer."""
    if state.awaited_seats:
        return _("Every seat at this table has been given to a member of its room.")
    if state.match.is_declined:
        return _("This challenge was declined.")
    if not state.rounds and state.match.challenged_id:
        return _("This challenge was withdrawn.")
    if not state.rounds:
        return _("This table was called off before the first deal.")
    if state.match.is_over:
        return _("The match at this table is over.")
    if not state.match.is_shared:
        return _("The host gave the open seats to the computer, and the match has begun.")
    if any(seat.level for seat in state.seats):
        return _("Other people and the computer have taken every seat, and the match has begun.")
    return _("Someone else has taken the last seat at this table.")
