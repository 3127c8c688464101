"""Rules that a player has named and saved."""

from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from game.engine import Rules
from game.models.players import PlayerRowQuerySet
from game.names import MAX_TITLE_LENGTH


class RuleSet(models.Model):
    """Anyone with its link may read it. It never changes, so the link always means one game."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="rule_sets"
    )
    guest = models.CharField(max_length=64, blank=True, db_index=True)
    name = models.CharField(max_length=MAX_TITLE_LENGTH)
    settings = models.JSONField()
    used_at = models.DateTimeField(default=timezone.now, help_text="Saved, or last played by.")

    objects = PlayerRowQuerySet["RuleSet"].as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("rule-set", args=[self.id])

    @property
    def rules(self) -> Rules:
        return Rules.from_dict(self.settings)
