"""Rows that only stop something from happening too often."""

from django.db import models
from django.utils import timezone


class SpentTicket(models.Model):
    """An id that has started a match. It outlives the match, whose secret is no secret by then."""

    id = models.UUIDField(primary_key=True)
    spent_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.id)


class Usage(models.Model):
    """How often something limited has been done in its current window."""

    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField(default=0)
    resets_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.resets_at}"
