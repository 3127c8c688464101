"""A room as one of its members sees it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone

from game.models import UNFINISHED, Member, Result, Room, Seat, Status
from game.models.rooms import MAX_MEMBERS
from game.pages.rooms.forms import SeatingForm
from game.pages.rooms.presenters.tables import ListedTable, listed
from game.services.rooms.seating import free_members
from game.services.rooms.tables import EVENING_BREAK


class Wins(NamedTuple):
    won: int = 0
    played: int = 0

    @property
    def rank(self) -> tuple[int, int]:
        return -self.won, self.played


class MemberResults(NamedTuple):
    member: Member
    evening: Wins
    all_time: Wins
    daily_margin: int | None


@dataclass
class RoomPage:
    room: Room
    member: Member

    @cached_property
    def members(self) -> list[Member]:
        return list(self.room.members.current().select_related("user").order_by("joined_at", "id"))

    @property
    def host(self) -> Member | None:
        return next((member for member in self.members if member.is_host), None)

    @property
    def may_take_over(self) -> bool:
        is_host_away = self.host is None or not self.host.is_present
        return not self.member.is_host and (is_host_away or self.member.may_take_room_back)

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members if member.is_present]

    @property
    def is_alone(self) -> bool:
        """Then the first thing to do is to invite people."""
        return len(self.members) == 1

    @cached_property
    def free(self) -> int:
        return free_members(self.room).count()

    @cached_property
    def tables(self) -> list[ListedTable]:
        recent = self.room.matches.filter(
            status__in=UNFINISHED, updated_at__gt=timezone.now() - EVENING_BREAK
        )
        return listed(recent.order_by("created_at", "id"), 2 * MAX_MEMBERS, self.member.player)

    @property
    def own(self) -> ListedTable | None:
        return next((table for table in reversed(self.tables) if table.own), None)

    @property
    def undealt(self) -> list[ListedTable]:
        return [
            t for t in self.tables if t.match.status == Status.WAITING and t.match.seating_number
        ]

    @property
    def playing(self) -> list[ListedTable]:
        return [table for table in self.tables if table.match.status == Status.LIVE]

    @cached_property
    def seating_form(self) -> SeatingForm:
        return SeatingForm(room=self.room)

    @property
    def is_evening_over(self) -> bool:
        seated_at = self.room.seated_at
        return seated_at is not None and seated_at < timezone.now() - EVENING_BREAK

    @cached_property
    def standings(self) -> list[MemberResults]:
        """By the evening's wins, and then by those of all time. Empty until there is a result."""
        won = Q(result=Result.WON)
        evening = Q(match__created_at__gte=self.room.evening_began_at or self.room.created_at)
        results = Seat.objects.filter(member__room=self.room).counted().order_by()
        counts = results.values_list("member").annotate(
            evening_won=Count("id", filter=evening & won),
            evening_played=Count("id", filter=evening),
            won=Count("id", filter=won),
            played=Count("id"),
        )
        wins = {id_: (Wins(*row[:2]), Wins(*row[2:])) for id_, *row in counts}
        margins = self._daily_margins()
        rows = [
            MemberResults(
                member,
                *wins.get(member.id, (Wins(), Wins())),
                margins.get((member.user_id, member.guest)),
            )
            for member in self.members
        ]
        rows.sort(key=lambda row: (not row.evening.played, row.evening.rank, row.all_time.rank))
        return rows if wins or margins else []

    def _daily_margins(self) -> dict[tuple[int | None, str], int | None]:
        users = [member.user_id for member in self.members if member.user_id]
        guests = [member.guest for member in self.members if member.guest]
        tries = Seat.objects.finished_tries().filter(daily_try=timezone.localdate())
        own = tries.filter(Q(user__in=users) | Q(guest__in=guests))
        return {(seat.user_id, seat.guest): seat.margin for seat in own}
