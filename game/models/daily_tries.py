"""What a seat at a daily deal keeps. It is on the seat's own row, to be unique by its holder."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import Self, TypeVar, cast

from django.db import models
from django.db.models import F
from django.utils import timezone

from game.models.players import PlayerRowQuerySet

Row = TypeVar("Row", bound="DailyTry")

# Someone who flies west over the date line skips a date, but the next begins about a day later.
_LONGEST_DAY = timedelta(hours=36)
# A date, and when it began for the player, if that is known.
_Day = tuple[date, datetime | None]


def local_start_of(day: date) -> datetime:
    """When that date begins in the visitor's time zone."""
    return datetime.combine(day, time(), timezone.get_current_timezone())


class DailyTryQuerySet(PlayerRowQuerySet[Row]):
    def at_deal_of(self, day: date) -> Self:
        """The counted try first, and then any practice, latest first."""
        seats = self.filter(match__daily=day).select_related("match")
        return seats.order_by(F("daily_try").asc(nulls_last=True), "-match__created_at")

    def finished_tries(self) -> Self:
        """At daily deals."""
        return self.filter(daily_try__isnull=False, margin__isnull=False)

    def daily_streak(self, today: date) -> int:
        """Days in a row with a finished try. Today's may be still to come."""
        # Someone who has flown east may have played a date that is yet to begin where they are.
        latest = today + timedelta(days=2) if today == timezone.localdate() else today
        tries = self.finished_tries().filter(daily_try__lte=latest).order_by("-daily_try")
        days = cast(Iterable[_Day], tries.values_list("daily_try", "day_began_at"))
        following: _Day = (today, local_start_of(today))
        streak = 0
        for day, began in days:
            next_day, next_began = following
            is_near = began and next_began and next_began - began <= _LONGEST_DAY
            if not (is_near or day >= next_day - timedelta(days=1)):
                break
            streak, following = streak + 1, (day, began)
        return streak


class DailyTry(models.Model):
    daily_try = models.DateField(
        null=True, blank=True, help_text="Set on a player's one counted try at that day's deal."
    )
    day_began_at = models.DateTimeField(
        null=True, blank=True, help_text="When the date of that try began, where the player was."
    )
    margin = models.SmallIntegerField(null=True, blank=True, help_text="In a daily deal.")

    class Meta:
        abstract = True
