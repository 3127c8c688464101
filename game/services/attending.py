"""Which of a room's tables each member is at. The caller holds the match's lock."""

from contextlib import suppress
from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from game.models import Match, Member, Status
from game.players import Player
from game.services.errors import Stale
from game.services.presence import STAY, enter_lobby
from game.services.transactions import match_transaction, tell_the_room_of
from game.services.vacating import vacate
from game.sittings import Sitting


def note_table(match: Match, player: Player) -> None:
    """The player has sat down here, and so gets up from any other of the room's waiting tables."""
    if match.room_id is None:
        return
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
    with suppress(Stale, Match.DoesNotExist), match_transaction(Sitting.load(match_id)) as sitting:
        seat = sitting.seat_of(player)
        if seat is None or sitting.match.status != Status.WAITING:
            raise Stale
        vacate(sitting.match, seat)
