"""Rows that belong to a user or to a guest."""

from typing import Self, TypeVar

from django.db import models

from game.players import Player

Row = TypeVar("Row", bound=models.Model)


class PlayerRowQuerySet(models.QuerySet[Row]):
    def of(self, player: Player) -> Self:
        if player.user_id:
            return self.filter(user=player.user_id)
        return self.filter(user=None, guest=player.guest)
