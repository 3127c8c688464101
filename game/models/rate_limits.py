"""The counters behind rate limits."""

from django.db import models


class Usage(models.Model):
    """How often something limited has been done in its current window."""

    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField(default=0)
    resets_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.resets_at}"
