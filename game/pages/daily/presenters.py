"""How a player did at a day's deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.mina.advice.review import accuracy_of
from game.models import MOVES_A_ROUND, DailyDeal, Review, Seat
from game.models.daily import PAR_ROUNDS, end_of, has_ended
from game.players import Player
from game.web.numbers import signed

# Among fewer, a place would say little.
LEAST_FOR_A_PLACE = 10


class Place(NamedTuple):
    number: int
    players: int


class PastDay(NamedTuple):
    day: date
    counted: Seat | None
    unfinished: Seat | None

    @property
    def can_be_played(self) -> bool:
        return bool(self.unfinished) or has_ended(self.day)

    @property
    def opens_at(self) -> datetime:
        return end_of(self.day)


@dataclass
class DailyResult:
    """Of a seat that has played a day's round to its end."""

    seat: Seat

    @cached_property
    def deal(self) -> DailyDeal:
        return DailyDeal.objects.get(matches=self.seat.match_id)

    @cached_property
    def review(self) -> Review:
        return Review.objects.of(self.seat)

    @property
    def is_reviewed(self) -> bool:
        return self.review.next_ply >= MOVES_A_ROUND

    @property
    def is_done(self) -> bool:
        return self.is_reviewed and self.deal.par is not None

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        return (self.review.next_ply / MOVES_A_ROUND + len(self.deal.par_margins) / PAR_ROUNDS) / 2

    @property
    def margin(self) -> str:
        return signed(self.seat.margin or 0)

    @property
    def par(self) -> str:
        return "" if self.deal.par is None else signed(self.deal.par, 1)

    @cached_property
    def accuracy(self) -> int | None:
        own = self.review.grades(seat=self.seat.number)
        return round(accuracy_of(self.seat.match.rules, own)) if self.is_reviewed and own else None

    @cached_property
    def place(self) -> Place | None:
        """Among the tries that were finished before the day's cards were made known."""
        day = self.seat.daily_try
        if day is None:
            return None
        tries = Seat.objects.finished_tries().filter(daily_try=day, match__ended_at__lt=end_of(day))
        counts = tries.aggregate(
            players=Count("id"),
            better=Count("id", filter=Q(margin__gt=self.seat.margin)),
            own=Count("id", filter=Q(id=self.seat.id)),
        )
        has_place = counts["own"] and counts["players"] >= LEAST_FOR_A_PLACE
        return Place(counts["better"] + 1, counts["players"]) if has_place else None

    @cached_property
    def streak(self) -> int:
        return self._streak_on(timezone.localdate())

    @property
    def line_to_share(self) -> str:
        """It names no card and no move."""
        said = [
            _("Cassino daily deal, %(day)s: margin %(margin)s, par %(par)s, accuracy %(mark)s%%.")
            % {
                "day": date_format(self.deal.date, _("j M Y")),
                "margin": self.margin,
                "par": self.par,
                "mark": self.accuracy,
            }
        ]
        # The line has a date, so its streak is that day's.
        if (days := self._streak_on(self.deal.date)) > 1:
            streak = ngettext("%(days)d day in a row.", "%(days)d days in a row.", days)
            said.append(streak % {"days": days})
        return " ".join(said)

    def _streak_on(self, day: date) -> int:
        return Seat.objects.of(self.seat.holder).daily_streak(day)


def past_days_of(player: Player, days: Sequence[date]) -> list[PastDay]:
    seats = Seat.objects.of(player).filter(match__daily__in=days).select_related("match")
    counted = {seat.daily_try: seat for seat in seats if seat.daily_try}
    unfinished = {seat.match.daily_id: seat for seat in seats if not seat.match.is_over}
    return [PastDay(day, counted.get(day), unfinished.get(day)) for day in days]
