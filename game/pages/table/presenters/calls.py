"""News of a table, for a player who is on some other page."""

from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from game.match_state import MatchState
from game.models import LOBBY_ID, Match, Member, Seat, Status
from game.players import Player
from game.services.matches.series import rematch_for

# After this, a page stops watching for a rematch. Loading it again still shows one.
REMATCH_IS_LIKELY_FOR = timedelta(hours=2)
# A table with no move for this long has been given up.
CALLED_FOR = timedelta(minutes=5)


class Call(NamedTuple):
    match: Match
    next_table: Match | None
    """Where the room has since seated the player."""
    rematch_offered_by: Seat | None


def call_from(state: MatchState, seat: Seat) -> Call:
    rematch = rematch_for(state, seat)
    is_offered = rematch and not rematch.seat_of(seat.holder)
    host = rematch.seats[rematch.match.host] if rematch and is_offered else None
    return Call(state.match, next_table_of(state.match, seat), host)


def next_table_of(match: Match, seat: Seat) -> Match | None:
    if not (match.room_id and match.is_in_room and match.is_over):
        return None
    return table_laid_for(seat.holder, match.room_id)


def table_laid_for(player: Player, room_id: UUID) -> Match | None:
    """The undealt table at which the room's host has seated the player."""
    member = Member.objects.of(player).filter(room=room_id)
    seated = Match.objects.filter(members__in=member, status=Status.WAITING)
    return seated.filter(seating_number__isnull=False).first()


def call_for(player: Player, match: Match | None) -> Call | None:
    """From the player's table in the lobby, or else from this shared match."""
    # It may have been dealt while this page was on its way, and then their minute is running.
    is_in_play = Q(table__status=Status.LIVE, table__waiting_since__gt=timezone.now() - CALLED_FOR)
    is_waiting = Q(table__status=Status.WAITING)
    member = Member.objects.of(player).filter(is_waiting | is_in_play, room=LOBBY_ID)
    member = member.filter(table__is_shared=True)
    match_id = member.values_list("table", flat=True).first()
    if match and match.is_shared and match.ended_at and not match_id:
        is_recent = match.ended_at > timezone.now() - REMATCH_IS_LIKELY_FOR
        match_id = match.id if is_recent or match.rematch_id else None
    state = MatchState.load(match_id) if match_id else None
    seat = state.seat_of(player) if state else None
    return call_from(state, seat) if state and seat else None
