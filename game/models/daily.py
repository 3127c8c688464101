"""The deal of the day."""

import secrets
from datetime import UTC, date, datetime, time, timedelta
from statistics import fmean

from django.db import models
from django.utils import timezone

from game.mina.par import GENERATION

# Par is the mean of this many of the expert's rounds.
PAR_ROUNDS = 12
# A date ends last at twelve hours behind UTC.
_LAST_MIDNIGHT = timedelta(days=1, hours=12)


def new_secret() -> str:
    return secrets.token_hex(32)


def end_of(day: date) -> datetime:
    """When that date has ended everywhere."""
    return datetime.combine(day, time(), UTC) + _LAST_MIDNIGHT


def has_ended(day: date) -> bool:
    return end_of(day) <= timezone.now()


class DailyDeal(models.Model):
    """Made when its date is first asked for, so no job has to run and no cards exist in advance."""

    date = models.DateField(primary_key=True)
    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    par_margins = models.JSONField(
        default=list, blank=True, help_text="The expert's margins from the player's seat, so far."
    )
    par_generation = models.PositiveSmallIntegerField(
        default=1, help_text="Which version of Mina played the first of those rounds."
    )

    def __str__(self) -> str:
        return self.date.isoformat()

    @property
    def par(self) -> float | None:
        return fmean(self.par_margins) if len(self.par_margins) >= PAR_ROUNDS else None

    @property
    def has_earlier_par(self) -> bool:
        return bool(self.par_margins) and self.par_generation < GENERATION
