"""The lobby. Its queries and its page are the same size however many people are in it."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, Exists, OuterRef, Q

from game.models import Match, Member, Room, Status
from game.pages.rooms.presenters.tables import ListedTable, listed
from game.players import Player
from game.services.lobby import pairing_ticket
from game.services.presence import pause_among
from game.tickets import Ticket

MOST_OPEN_SHOWN, MOST_PLAYING_SHOWN = 15, 8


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
    def own(self) -> Match | None:
        member = self.room.members.of(self.player).select_related("table").first()
        table = member.table if member else None
        return table if table and table.is_shared and not table.is_over else None

    @cached_property
    def open_tables(self) -> list[ListedTable]:
        return self._attended(
            Q(status=Status.WAITING, is_listed=True), "created_at", MOST_OPEN_SHOWN
        )

    @cached_property
    def playing(self) -> list[ListedTable]:
        return self._attended(Q(status=Status.LIVE), "-waiting_since", MOST_PLAYING_SHOWN)

    @cached_property
    def ticket(self) -> Ticket:
        return pairing_ticket(self.room, is_rated=False)

    @cached_property
    def rated_ticket(self) -> Ticket:
        return pairing_ticket(self.room, is_rated=True)

    def _attended(self, which: Q, order: str, most: int) -> list[ListedTable]:
        attendee = Member.objects.present().filter(table=OuterRef("id"))
        tables = self.room.matches.filter(which, Exists(attendee)).order_by(order)
        return [table for table in listed(tables, self.player, most) if not table.own]
