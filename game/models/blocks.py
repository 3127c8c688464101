"""Whose challenges a player will not take."""

from typing import Self

from django.db import models
from django.utils import timezone

from game.models.seats import Seat
from game.players import Player


class BlockQuerySet(models.QuerySet["Block"]):
    def by(self, player: Player) -> Self:
        return self.filter(blocker__in=Seat.objects.of(player))

    def of(self, player: Player) -> Self:
        return self.filter(blocked__in=Seat.objects.of(player))


class Block(models.Model):
    """It names both by their seats at one match, and so follows a guest wherever those go."""

    blocker = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    blocked = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = BlockQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="blocks_once")]

    def __str__(self) -> str:
        return f"Block {self.pk}"
