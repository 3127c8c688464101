"""Locking a room, and telling its pages of a change."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import F

from game.models import Match, Room
from game.services.errors import Stale


@contextmanager
def room_transaction(room_id: UUID) -> Iterator[Room]:
    """Open a transaction that holds the room's lock. Raises `Stale` if the room has gone."""
    with transaction.atomic():
        if not tell_the_room(room_id):
            raise Stale
        yield Room.objects.get(id=room_id)


def tell_the_room(room_id: UUID) -> bool:
    return bool(Room.objects.filter(id=room_id).update(version=F("version") + 1))


def tell_the_room_of(match: Match) -> None:
    """Its page lists this table. Waiting for the commit keeps locks in order."""
    if room_id := match.room_id:
        transaction.on_commit(lambda: tell_the_room(room_id), robust=True)
