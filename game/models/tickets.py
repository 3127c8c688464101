"""The tickets that have been used."""

from django.db import models
from django.utils import timezone


class SpentTicket(models.Model):
    """An id that has started a match. It outlives the match, whose secret is no secret by then."""

    id = models.UUIDField(primary_key=True)
    spent_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.id)
