from django.db import models
from django.utils import timezone


class SentForm(models.Model):
    """A browser's latest form, and its answer for a second click. It holds none of the fields."""

    digest = models.CharField(primary_key=True, max_length=64)
    browser = models.CharField(max_length=64, db_index=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    location = models.TextField(blank=True, help_text="Blank until it has been answered.")
    cookies = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.digest
