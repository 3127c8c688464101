"""News of a table, for a player who is on some other page."""

from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from game.match_state import MatchState
from game.models import Ending, Match, Member, Seat, Status
from game.players import Player
from game.services.matches.offers import yet_to_answer
from game.services.matches.series import rematch_for
from game.services.rooms.lobby import lobby_seat_of

# After this, a page stops watching for a rematch. Loading it again still shows one.
REMATCH_IS_LIKELY_FOR = timedelta(hours=2)
# A table with no move for this long has been given up.
CALLED_FOR = timedelta(minutes=5)


class Call(NamedTuple):
    match: Match
    next_table: Match | None
    """Where the room has since seated the player."""
    rematch_offered_by: Seat | None
    missed: str
    """What became of a table in the lobby while the player was elsewhere."""


def call_from(state: MatchState, seat: Seat) -> Call:
    match, rematch = state.match, rematch_for(state, seat)
    is_offered = rematch and seat in yet_to_answer(rematch, state)
    host = rematch.seats[rematch.match.host] if rematch and is_offered else None
    return Call(match, next_table_of(match, seat), host, missed_at(seat))


def missed_at(seat: Seat) -> str:
    match = seat.match
    if not match.is_in_lobby or match.status == Status.WAITING:
        return ""
    if match.status == Status.LIVE and seat.has_stand_in:
        return _("The computer is playing your seat at a table in the lobby.")
    if match.status == Status.LIVE:
        is_late = match.waiting_since < timezone.now() - CALLED_FOR
        return _("Your table in the lobby has been kept waiting.") if is_late else ""
    if seat.has_stand_in or (match.ending == Ending.TIMED_OUT and match.left_by == seat.number):
        return _("Your match in the lobby ended while you were away.")
    is_closed = not seat.opposition and match.left_by != seat.number
    return _("Your table in the lobby has closed.") if is_closed else ""


def next_table_of(match: Match, seat: Seat) -> Match | None:
    if not (match.room_id and match.is_in_room and match.is_over):
        return None
    return table_laid_for(seat.holder, match.room_id)


def table_laid_for(player: Player, room_id: UUID) -> Match | None:
    """The undealt table at which the room's host has seated the player."""
    member = Member.objects.of(player).filter(room=room_id)
    seated = Match.objects.filter(members__in=member, status=Status.WAITING)
    return seated.filter(seating_number__isnull=False).first()


def lobby_call_for(player: Player) -> Call | None:
    """For every page. A table may be dealt while one is on its way, and then their minute runs."""
    seat = lobby_seat_of(player)
    if seat is None or (seat.match.is_over and not missed_at(seat)):
        return None
    return Call(seat.match, None, None, missed_at(seat))


def call_after(match: Match, player: Player) -> Call | None:
    """From a shared match that has ended: its rematch, or the room's next table."""
    if not (match.is_shared and match.ended_at):
        return None
    if match.ended_at < timezone.now() - REMATCH_IS_LIKELY_FOR and not match.rematch_id:
        return None
    state = MatchState.load(match.id)
    seat = state.seat_of(player)
    return call_from(state, seat)._replace(missed="") if seat else None
