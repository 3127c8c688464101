"""The people whom a player has played, and how things stand with each."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Count, Max, Q

from game.models import Block, Match, Result, Seat
from game.models.seats import SeatQuerySet
from game.players import Player

PAGE_SIZE = 20


class Record(NamedTuple):
    seat_id: int
    """The friend's, at the latest match together."""
    won: int
    lost: int


class Friend(NamedTuple):
    seat: Seat
    record: Record
    sent: Match | None
    """The player's challenge, while it waits."""
    is_asking: bool
    has_declined: bool
    is_blocked: bool
    has_blocked: bool


def challenges_to(player: Player) -> SeatQuerySet:
    """The challengers' seats at the tables that wait for the player."""
    # A guest may have signed in to the very account that they challenged.
    waiting = Seat.objects.challenging(player).waiting().exclude(id__in=Seat.objects.of(player))
    waiting = waiting.exclude(user__is_active=False)
    return waiting.select_related("match__challenged").order_by("-id")


def challenges_version(player: Player) -> str:
    """It changes when a challenge to or from the player is sent, answered or withdrawn."""
    sent = Seat.objects.of(player).challenging().filter(opposition="", match__ended_at=None)
    waiting = [seats.values_list("id", flat=True) for seats in (challenges_to(player), sent)]
    return "-".join(map(str, sorted(chain(*waiting))))


@dataclass
class Friends:
    player: Player
    page_number: str | None = None

    @cached_property
    def challenges(self) -> list[Seat]:
        return list(challenges_to(self.player))

    @cached_property
    def page(self) -> "Page[Record]":
        """Wins count as in a series. Partners win together, and so against neither."""
        own, is_win = Seat.objects.of(self.player), Q(result=Result.WON)
        wins = Seat.objects.counted().filter(is_win, match__in=own.values("match"))
        won = Q(match__in=wins.of(self.player).values("match")) & ~is_win
        lost = Q(id__in=wins) & ~Q(match__in=own.filter(is_win).values("match"))
        people = Seat.objects.friends_of(self.player).values("user", "guest")
        records = people.annotate(
            last=Max("id"), won=Count("id", filter=won), lost=Count("id", filter=lost)
        )
        rows = records.order_by("-last").values_list("last", "won", "lost")
        return Paginator([Record(*row) for row in rows], PAGE_SIZE).get_page(self.page_number)

    @cached_property
    def listed(self) -> list[Friend]:
        if not self.page:
            return []
        player, own = self.player, Seat.objects.of(self.player).challenging()
        seats = Seat.objects.select_related("match").in_bulk([one.seat_id for one in self.page])
        undealt = own.filter(opposition="").select_related("match__challenged").order_by("id")
        asked = [seat.match for seat in undealt]
        waiting = [match for match in asked if not match.is_over]
        sent = {match.challenged.holder.key: match for match in waiting if match.challenged}
        # Each seat is left with the last challenge to it.
        declined = {match.challenged_id: match.is_declined for match in asked}
        blocked = _keys(Seat.objects.filter(id__in=Block.objects.by(player).values("blocked")))
        blockers = _keys(Seat.objects.filter(id__in=Block.objects.of(player).values("blocker")))
        asking, friends = _keys(self.challenges), []
        for record in self.page:
            seat = seats[record.seat_id]
            key = seat.holder.key
            friends.append(
                Friend(
                    seat=seat,
                    record=record,
                    sent=sent.get(key),
                    is_asking=key in asking,
                    has_declined=declined.get(seat.id, False),
                    is_blocked=key in blocked,
                    has_blocked=key in blockers,
                )
            )
        return friends


def _keys(seats: Iterable[Seat]) -> set[str]:
    return {seat.holder.key for seat in seats}
