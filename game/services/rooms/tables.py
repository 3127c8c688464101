"""Which of a room's tables each member is at. Nobody plays at two."""

from contextlib import suppress
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.match_state import MatchState
from game.models import Match, Member, Seat, Status
from game.models.seats import SeatQuerySet
from game.players import Player
from game.services.errors import Refused, Stale
from game.services.matches.open_seats import vacate
from game.services.matches.resigning import set_stand_in
from game.services.matches.transactions import match_transaction
from game.services.rooms.presence import STAY, enter_lobby
from game.services.rooms.transactions import tell_the_room_of

# A seating after a break this long begins a new evening.
EVENING_BREAK = timedelta(hours=6)


def seats_in_play(room_id: UUID | None) -> SeatQuerySet:
    """A table that was left lying on another evening holds nobody back."""
    live = Seat.objects.filter(match__room=room_id, match__status=Status.LIVE, has_stand_in=False)
    return live.filter(match__waiting_since__gt=timezone.now() - EVENING_BREAK)


def why_not_a_member(member: Member | None) -> str:
    """Blank for someone who is one."""
    if member is None:
        return _("Only the room’s members can play at its tables.")
    return _("The host has removed you from this room.") if member.is_removed else ""


def check_may_sit(match: Match, player: Player) -> None:
    """At a room's table. Someone who has left the room may still finish their match."""
    member = Member.objects.of(player).filter(room=match.room_id).first()
    if match.status == Status.WAITING and (reason := why_not_a_member(member)):
        raise Refused(reason)
    if seats_in_play(match.room_id).of(player).exclude(match=match).exists():
        raise Refused(_("You are playing at another of this room’s tables. Finish there first."))


def keep_one_table(member: Member) -> None:
    """When two members have become one. A match that has begun comes before one that has not."""
    player, own = member.player, Seat.objects.of(member.player).filter(match__room=member.room_id)
    in_play = seats_in_play(member.room_id).of(player).order_by("-match__created_at")
    waiting = own.filter(match__status=Status.WAITING).order_by("-match__created_at")
    seats = [*in_play, *waiting]
    for seat in seats[1:]:
        get_up_from(seat.match_id, player)
        if seat.match.allows_stand_in:
            with suppress(Stale):
                state = MatchState.load(seat.match_id)
                set_stand_in(state=state, seat=seat, by=seat, is_wanted=True)
    if seats:
        Member.objects.filter(id=member.id).update(table=seats[0].match_id)


def note_table(match: Match, player: Player) -> None:
    """The player has sat down here, and so gets up from any other of the room's waiting tables."""
    if match.is_in_lobby:
        enter_lobby(player=player)
    member = Member.objects.of(player).current().filter(room=match.room_id)
    waiting = member.filter(table__status=Status.WAITING).exclude(table=match)
    for last in waiting.values_list("table", flat=True):
        transaction.on_commit(partial(get_up_from, last, player), robust=True)
    now = timezone.now()
    member.update(table=match, present_until=now + STAY, seen_at=now)
    tell_the_room_of(match)


def get_up_from(match_id: UUID, player: Player) -> None:
    """If the table is still waiting, and the player still at it."""
    with suppress(Stale, Match.DoesNotExist), match_transaction(MatchState.load(match_id)) as state:
        seat = state.seat_of(player)
        if seat is None or state.match.status != Status.WAITING:
            raise Stale
        vacate(state, seat)
