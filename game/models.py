"""What is stored of a match. The moves are the truth, and the table is their replay."""

from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from game.engine import Card, Rules, parse_card
from game.engine.shuffle import MAX_CUT_LENGTH, seal_of
from game.visitors import Player

MOVES_A_ROUND = 48


class Status(models.TextChoices):
    WAITING = "waiting"
    LIVE = "live"
    COMPLETED = "completed"
    ABANDONED = "abandoned"


OVER = (Status.COMPLETED, Status.ABANDONED)
UNFINISHED = (Status.WAITING, Status.LIVE)


class Result(models.TextChoices):
    WON = "won"
    LOST = "lost"


class Match(models.Model):
    id = models.UUIDField(primary_key=True, editable=False)
    settings = models.JSONField()
    status = models.CharField(max_length=9, choices=Status)
    version = models.PositiveIntegerField(default=0, help_text="Every write adds one.")
    secret = models.CharField(max_length=64, editable=False)
    winner = models.PositiveSmallIntegerField(null=True, blank=True, help_text="A side.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return f"Match {self.id.hex[:8]}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.id])

    @cached_property
    def rules(self) -> Rules:
        return Rules.from_dict(self.settings)

    @property
    def seal(self) -> str:
        return seal_of(self.secret)

    @property
    def is_over(self) -> bool:
        return self.status in OVER


class SeatQuerySet(models.QuerySet["Seat"]):
    def held_by(self, player: Player) -> Self:
        if player.user_id:
            return self.filter(user=player.user_id)
        return self.filter(guest=player.guest)

    def to_resume(self) -> Self:
        return (
            self.filter(match__status__in=UNFINISHED)
            .select_related("match")
            .prefetch_related("match__seats", "match__rounds")
            .order_by("-match__updated_at")
        )


class Seat(models.Model):
    """A place at a match, held by a user, a guest or a computer level."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=150, blank=True)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    guest = models.CharField(
        max_length=64, blank=True, db_index=True, help_text="The digest of a guest's token."
    )
    level = models.CharField(max_length=16, blank=True, help_text="Set for a computer's seat.")
    cut = models.CharField(max_length=MAX_CUT_LENGTH, blank=True)
    cut_by_server = models.BooleanField(default=False)
    hints_used = models.PositiveIntegerField(default=0)
    result = models.CharField(max_length=4, choices=Result, blank=True)

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="seat_number_once"),
            models.CheckConstraint(
                condition=(Q(user=None, guest="") | Q(user=None, level="") | Q(guest="", level="")),
                name="seat_has_one_holder",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def is_held_by(self, player: Player) -> bool:
        return self.user_id == player.user_id if player.user_id else self.guest == player.guest


class Round(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    dealer = models.PositiveSmallIntegerField()
    deck = models.CharField(max_length=52 * 3, editable=False, help_text="Top first.")
    points = models.JSONField(null=True, blank=True, help_text="By side, once the round is over.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="round_number_once"),
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    @property
    def cards(self) -> list[Card]:
        return [parse_card(text) for text in self.deck.split()]

    @property
    def plies(self) -> range:
        return range((self.number - 1) * MOVES_A_ROUND, self.number * MOVES_A_ROUND)


class Move(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    ply = models.PositiveIntegerField(help_text="How many moves of the match came before.")
    seat = models.PositiveSmallIntegerField()
    notation = models.CharField(max_length=170)
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["ply"]
        constraints = [models.UniqueConstraint(fields=["match", "ply"], name="ply_played_once")]

    def __str__(self) -> str:
        return self.notation


class SpentTicket(models.Model):
    """An id that has started a match. It outlives the match, whose secret is no secret by then."""

    id = models.UUIDField(primary_key=True)
    spent_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.id)
