"""The lobby. Its queries and its page are the same size however many people are in it."""

import time
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q
from django.utils.translation import get_language

from game.models import Match, Member, Room, Status
from game.pages.rooms.presenters.tables import ListedTable, listed
from game.pages.table.presenters.calls import Call, lobby_call_for
from game.players import Player
from game.services.rooms.lobby import pairing_ticket
from game.services.rooms.presence import lobby, pause_among
from game.tickets import Ticket

MOST_OPEN_SHOWN, MOST_PLAYING_SHOWN = 15, 8
SECONDS_KEPT = 3


class Common(NamedTuple):
    """What is the same for everybody."""

    open_tables: list[ListedTable]
    playing: list[ListedTable]
    ticket: Ticket
    rated_ticket: Ticket


@dataclass
class Lobby:
    room: Room
    player: Player

    @cached_property
    def counts(self) -> dict[str, int]:
        """Of the people here besides the visitor."""
        others = self.room.members.present().exclude(id__in=self.room.members.of(self.player))
        playing = Count("id", filter=Q(table__status=Status.LIVE))
        return others.aggregate(others=Count("id"), playing=playing)

    @property
    def pause(self) -> float:
        return pause_among(self.counts["others"]).total_seconds()

    @cached_property
    def call(self) -> Call | None:
        return lobby_call_for(self.player)

    @property
    def own(self) -> Match | None:
        return self.call.match if self.call and not self.call.match.is_over else None

    @cached_property
    def common(self) -> Common:
        # A crowded lobby changes with every poll, so there the lists are kept for a while.
        moment = int(time.time() / SECONDS_KEPT) if self.pause > SECONDS_KEPT else self.room.version
        return _common(self.room.created_at, moment, get_language())

    @property
    def open_tables(self) -> list[ListedTable]:
        return [table for table in self.common.open_tables if table.match != self.own]

    @property
    def playing(self) -> list[ListedTable]:
        return [table for table in self.common.playing if table.match != self.own]


@lru_cache(maxsize=8)
def _common(*cache_key: object) -> Common:
    room = lobby()
    attendee = Member.objects.present().filter(table=OuterRef("id"))
    tables = room.matches.filter(Exists(attendee))
    waiting = tables.filter(status=Status.WAITING, is_listed=True).order_by("created_at")
    playing = tables.filter(status=Status.LIVE).order_by("-waiting_since")
    return Common(
        open_tables=listed(waiting, MOST_OPEN_SHOWN),
        playing=listed(playing, MOST_PLAYING_SHOWN),
        ticket=pairing_ticket(room, is_rated=False),
        rated_ticket=pairing_ticket(room, is_rated=True),
    )
