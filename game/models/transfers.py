"""A guest's way to another browser."""

from datetime import timedelta
from uuid import uuid4

from django.db import models
from django.utils import timezone

LINK_LIFETIME = timedelta(hours=1)


class Transfer(models.Model):
    """Its link is its id, signed. Using it deletes the row, which spends every copy of the link."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    guest = models.CharField(max_length=64, unique=True)
    lessons = models.JSONField(default=list, help_text="A guest has these only in a cookie.")
    preferences = models.JSONField(default=dict, help_text="These too.")
    shown_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Transfer {self.id.hex[:8]}"
