"""A player's attempts at puzzles, and the mistakes that come back to them."""

from datetime import date
from typing import Self, TypeVar

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from game.engine import Move, parse_move
from game.models.learning import Review
from game.models.players import PlayerRowQuerySet
from game.players import Player

Row = TypeVar("Row", bound="PlayerRow")

_HAS_ONE_OWNER = (Q(user=None) & ~Q(guest="")) | Q(user__isnull=False, guest="")


class SolvableQuerySet(PlayerRowQuerySet[Row]):
    def solved(self) -> Self:
        return self.filter(solved_at__isnull=False)


class PlayerRow(models.Model):
    """It belongs to a user or to a guest, as a seat does."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)
    guest = models.CharField(
        max_length=64, blank=True, db_index=True, help_text="The digest of a guest's token."
    )
    solved_at = models.DateTimeField(null=True, blank=True, help_text="First solved without help.")

    class Meta:
        abstract = True


class PuzzleAttemptQuerySet(SolvableQuerySet["PuzzleAttempt"]):
    def at(self, puzzle_id: str, player: Player) -> "PuzzleAttempt":
        """An attempt has no row until its first move."""
        new = PuzzleAttempt(user_id=player.user_id, guest=player.guest, puzzle=puzzle_id)
        return self.of(player).filter(puzzle=puzzle_id).first() or new


class PuzzleAttempt(PlayerRow):
    """Where a player stands in one puzzle."""

    puzzle = models.SlugField(max_length=16, db_index=False)
    line = models.TextField(blank=True, help_text="The latest try's moves, with commas between.")
    restarts = models.PositiveIntegerField(default=0)
    is_helped = models.BooleanField(default=False, help_text="A move was shown in the latest try.")
    updated_at = models.DateTimeField(default=timezone.now)

    objects = PuzzleAttemptQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "puzzle"], name="user_attempts_once"),
            models.UniqueConstraint(
                fields=["guest", "puzzle"], condition=~Q(guest=""), name="guest_attempts_once"
            ),
            models.CheckConstraint(condition=_HAS_ONE_OWNER, name="attempt_has_one_owner"),
        ]

    def __str__(self) -> str:
        return f"Attempt at puzzle {self.puzzle}"

    @property
    def moves(self) -> list[Move]:
        return [parse_move(text) for text in self.line.split(",") if text]


class MistakeQuerySet(SolvableQuerySet["Mistake"]):
    def unsolved(self) -> Self:
        """Those that are due soonest come first."""
        return self.filter(solved_at=None).order_by("due_on", "id")

    def due(self, today: date) -> Self:
        return self.unsolved().filter(due_on__lte=today)


class Mistake(PlayerRow):
    """A choice that a review called a mistake or a blunder. The review has its grade."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="mistakes", db_index=False)
    ply = models.PositiveIntegerField()
    misses = models.PositiveIntegerField(default=0, help_text="Times it came back unsolved.")
    due_on = models.DateField(default=timezone.localdate)

    objects = MistakeQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["review", "ply"], name="mistake_kept_once"),
            models.CheckConstraint(condition=_HAS_ONE_OWNER, name="mistake_has_one_owner"),
        ]

    def __str__(self) -> str:
        return f"Mistake at move {self.ply + 1}"
