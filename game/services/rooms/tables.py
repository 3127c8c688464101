"""Which of a room's tables each member is at. The caller holds the match's lock."""

from contextlib import suppress
from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from game.match_state import MatchState
from game.models import Match, Member, Status
from game.players import Player
from game.services.errors import Stale
from game.services.matches.open_seats import vacate
from game.services.matches.transactions import match_transaction
from game.services.rooms.presence import STAY, enter_lobby
from game.services.rooms.transactions import tell_the_room_of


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
