"""Pairing strangers. Looking for an opponent is waiting at a listed Classic table."""

from contextlib import suppress
from uuid import UUID

from django.conf import settings
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext as _

from game.engine import Rules
from game.match_state import MatchState
from game.models import LOBBY_ID, Match, Member, Room, Seat, Status
from game.players import Player
from game.services.errors import Refused, Stale
from game.services.matches.joining import join_match
from game.services.matches.results import call_off
from game.services.matches.starting import OPEN, Entry, Setup, check_may_play, start_match
from game.services.matches.transactions import match_transaction
from game.services.rooms.presence import lobby
from game.services.rooms.transactions import room_transaction
from game.tickets import Ticket

# Newest first. Each seeker opens one table at most, so any backlog shrinks.
CLOSED_BY_A_SEEKER = 5


def check_lobby_is_open(room: Room | None = None) -> None:
    if not settings.LOBBY or (room or lobby()).closed_at:
        raise Refused(_("The lobby is closed. You can still invite a friend, or open a room."))


def find_opponent(*, entry: Entry, is_rated: bool = False) -> Match:
    """Sit down with whoever is waiting, or wait. The lobby's lock lets one person in at a time."""
    check_may_play(entry.player, is_rated=is_rated)
    with room_transaction(lobby().id) as room:
        check_lobby_is_open(room)
        match = _table_in_play(entry.player) or _join_or_open(room, entry, is_rated)
    # If such a table's host came back, two people would be waiting for each other.
    deserted = _classic_tables(is_rated).exclude(_is_attended()).exclude(id=match.id)
    for table in deserted.reverse()[:CLOSED_BY_A_SEEKER]:
        _close(table.id)
    return match


def lobby_seat_of(player: Player) -> Seat | None:
    """At their latest table in the lobby, until they leave it or are told what became of it."""
    member = Member.objects.of(player).filter(room=LOBBY_ID, table__is_shared=True)
    seats = Seat.objects.of(player).filter(match__in=member.values("table"))
    return seats.select_related("match").first()


def forget_lobby_table(*, player: Player, match: Match) -> None:
    Member.objects.of(player).filter(room=LOBBY_ID, table=match).update(table=None)


def pairing_ticket(room: Room, *, is_rated: bool) -> Ticket:
    """Names the table that `find_opponent` would lead to now. Never send it out signed."""
    waiting = _classic_tables(is_rated).filter(_is_attended()).first()
    return Ticket(waiting.id) if waiting else _next_ticket(room, is_rated)


def _join_or_open(room: Room, entry: Entry, is_rated: bool) -> Match:
    own = Exists(Seat.objects.of(entry.player).filter(match=OuterRef("id")))
    for match in _classic_tables(is_rated).filter(_is_attended(), ~own):
        if _has_joined(MatchState.load(match.id), entry):
            return match
    if waiting := _classic_tables(is_rated).filter(own).last():
        return waiting
    ticket = _next_ticket(room, is_rated)
    counter = "rated_seating_count" if is_rated else "seating_count"
    Room.objects.filter(id=room.id).update(**{counter: F(counter) + 1})
    setup = Setup(levels=(OPEN,), is_rated=is_rated).for_strangers()
    return start_match(entry=entry._replace(ticket=ticket.signed), setup=setup)


def _close(match_id: UUID) -> None:
    with suppress(Stale, Match.DoesNotExist), match_transaction(MatchState.load(match_id)) as state:
        if state.match.status != Status.WAITING:
            raise Stale
        call_off(state, by=None)


def _is_attended() -> Exists:
    return Exists(Member.objects.present().filter(table=OuterRef("id")))


def _table_in_play(player: Player) -> Match | None:
    """Such as the one that the first click of a double click has just dealt."""
    seat = lobby_seat_of(player)
    if seat is None or seat.has_stand_in:
        return None
    return seat.match if seat.match.status == Status.LIVE and not seat.match.is_idle else None


def _classic_tables(is_rated: bool) -> QuerySet[Match]:
    listed = Match.objects.filter(room=LOBBY_ID, status=Status.WAITING, is_listed=True)
    plain = listed.filter(hints_allowed=False, is_rated=is_rated)
    # Stored settings lack those that were added later, so compare the rules that they make.
    classic = [match.id for match in plain.only("settings") if match.rules == Rules()]
    return plain.filter(id__in=classic).order_by("created_at")


def _has_joined(state: MatchState, entry: Entry) -> bool:
    """Someone may have taken the seat by its link, which needs no lock on the lobby."""
    try:
        join_match(state=state, entry=entry)
    except Refused:
        return False
    return True


def _next_ticket(room: Room, is_rated: bool) -> Ticket:
    number = room.rated_seating_count if is_rated else room.seating_count
    return Ticket.for_pairing(f"{room.created_at.timestamp()}:{is_rated}:{number}")
