"""News of a table, for a player who is on some other page."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from game.models import LOBBY_ID, Match, Member, Seat, Status
from game.players import Player
from game.sittings import Sitting

# After this, a page stops watching for a rematch. Loading it again still shows one.
REMATCH_IS_LIKELY_FOR = timedelta(hours=2)


class Call(NamedTuple):
    match: Match
    next_table: Match | None
    """Where the room has since seated the player."""
    rematch_offered_by: Seat | None


def call_from(sitting: Sitting, seat: Seat) -> Call:
    rematch = sitting.rematch_for(seat)
    is_offered = rematch and not rematch.seat_of(seat.holder)
    host = rematch.seats[rematch.match.host] if rematch and is_offered else None
    return Call(sitting.match, next_table_of(sitting.match, seat), host)


def next_table_of(match: Match, seat: Seat) -> Match | None:
    if not (match.is_in_room and match.is_over):
        return None
    member = Member.objects.of(seat.holder).filter(room=match.room_id)
    seated = Match.objects.filter(attending__in=member, status=Status.WAITING)
    return seated.filter(seating__isnull=False).first()


def call_for(player: Player, match: Match | None = None) -> Call | None:
    """From the lobby table at which the player is waiting, or else from this shared match."""
    member = Member.objects.of(player).filter(room=LOBBY_ID, table__status=Status.WAITING)
    match_id = member.values_list("table", flat=True).first()
    if match and match.is_shared and match.ended_at and not match_id:
        is_recent = match.ended_at > timezone.now() - REMATCH_IS_LIKELY_FOR
        match_id = match.id if is_recent or match.rematch_id else None
    sitting = Sitting.load(match_id) if match_id else None
    seat = sitting.seat_of(player) if sitting else None
    return call_from(sitting, seat) if sitting and seat else None
