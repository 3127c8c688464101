"""What is stored of a match. The moves are the truth, and the table is their replay."""

from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from game.engine import Card, Rules, parse_card
from game.engine.shuffle import MAX_CUT_LENGTH, seal_of
from game.games import GAME_NAMES
from game.visitors import Player

MOVES_A_ROUND = 48
PEOPLE = "people"

IDLE_LIMITS = {
    timedelta(minutes=5): "5 minutes",
    timedelta(days=1): "a day",
    timedelta(weeks=1): "a week",
}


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
    game = models.CharField(max_length=16, choices=GAME_NAMES)
    status = models.CharField(max_length=9, choices=Status)
    version = models.PositiveIntegerField(default=0, help_text="Every write adds one.")
    secret = models.CharField(max_length=64, editable=False)
    winner = models.PositiveSmallIntegerField(null=True, blank=True, help_text="A side.")
    host = models.PositiveSmallIntegerField(default=0, help_text="A seat.")
    left_by = models.PositiveSmallIntegerField(null=True, blank=True, help_text="A seat.")
    timed_out = models.BooleanField(default=False, help_text="The others resigned that seat.")
    hints_allowed = models.BooleanField(default=True)
    idle_limit = models.DurationField(
        null=True, blank=True, help_text="How long the others must wait for an absent player."
    )
    is_public = models.BooleanField(default=False, help_text="Anyone may open the replay.")
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    updated_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["status", "created_at"]),
            models.Index(fields=["game", "created_at"]),
        ]
        permissions = [("view_hidden_cards", "Can see the hidden cards of a live match")]

    def __str__(self) -> str:
        return f"Match {self.id.hex[:8]}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.id])

    @cached_property
    def rules(self) -> Rules:
        return Rules.from_dict(self.settings)

    @cached_property
    def seal(self) -> str:
        return seal_of(self.secret)

    @property
    def is_over(self) -> bool:
        return self.status in OVER

    @property
    def is_shared(self) -> bool:
        """Whether more than one person plays, or is expected to."""
        return self.idle_limit is not None

    @property
    def idle_words(self) -> str:
        return IDLE_LIMITS[self.idle_limit] if self.idle_limit else ""

    @property
    def idle_at(self) -> datetime | None:
        """When the others may stop waiting for whoever is holding them up."""
        return None if self.idle_limit is None else self.updated_at + self.idle_limit

    @property
    def is_idle(self) -> bool:
        return self.idle_at is not None and self.idle_at <= timezone.now()


class SeatQuerySet(models.QuerySet["Seat"]):
    def held_by(self, player: Player) -> Self:
        if player.user_id:
            return self.filter(user=player.user_id)
        return self.filter(guest=player.guest)

    def for_listing(self) -> Self:
        return self.select_related("match").prefetch_related("match__seats", "match__rounds")

    def to_resume(self) -> Self:
        unfinished = self.filter(match__status__in=UNFINISHED)
        return unfinished.for_listing().order_by("-match__updated_at")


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
    is_open = models.BooleanField(default=False, help_text="Waiting for a person to join.")
    has_stand_in = models.BooleanField(default=False, help_text="The computer plays it for now.")
    stand_in_moves = models.PositiveIntegerField(default=0)
    hints_used = models.PositiveIntegerField(default=0)
    sheets_read = models.PositiveSmallIntegerField(default=0, help_text="Score sheets dismissed.")

    # These follow from the moves, and are kept so that statistics need no replays.
    opposition = models.CharField(
        max_length=16, blank=True, help_text="The strongest opposing level, or people."
    )
    result = models.CharField(max_length=4, choices=Result, blank=True)
    sweeps = models.PositiveIntegerField(default=0)
    big_cassinos = models.PositiveIntegerField(default=0)
    little_cassinos = models.PositiveIntegerField(default=0)

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="seat_number_once"),
            models.UniqueConstraint(fields=["match", "user"], name="user_holds_one_seat"),
            models.UniqueConstraint(
                fields=["match", "guest"], condition=~Q(guest=""), name="guest_holds_one_seat"
            ),
            models.CheckConstraint(
                condition=(Q(user=None, guest="") | Q(user=None, level="") | Q(guest="", level="")),
                name="seat_has_one_holder",
            ),
        ]

    def __str__(self) -> str:
        return self.name or ("Open seat" if self.is_open else "Former player")

    @property
    def holder(self) -> Player:
        return Player(self.user_id, self.guest, self.name)

    @property
    def is_taken(self) -> bool:
        """Whether a person holds it."""
        return bool(self.user_id or self.guest)

    @property
    def is_computer_played(self) -> bool:
        return bool(self.level) or self.has_stand_in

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


class Review(models.Model):
    """The grades of one seat's choices in a finished match, saved as they are worked out."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="review")
    next_ply = models.PositiveIntegerField(default=0, help_text="Every earlier move is graded.")
    entries = models.JSONField(default=list)
    busy_until = models.DateTimeField(null=True, blank=True, help_text="A worker is grading.")

    def __str__(self) -> str:
        return f"Review for {self.seat}"


class LessonDone(models.Model):
    """A lesson that a user has finished. A guest's are in a cookie until they sign in."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="lessons_done", db_index=False
    )
    lesson = models.SlugField(db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "lesson"], name="lesson_done_once")]

    def __str__(self) -> str:
        return self.lesson


class Usage(models.Model):
    """How often something limited has been done in its current window."""

    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField(default=0)
    resets_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.resets_at}"
