"""A match: its rules, its secret and how it stands."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import connection, models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.engine import Rules
from game.engine.shuffle import seal_of
from game.games import game_names
from game.models.daily import DailyDeal, has_ended
from game.models.rooms import LOBBY_ID, Room
from game.models.versions import VersionManager

IDLE_LIMITS = {
    timedelta(minutes=5): gettext_lazy("5 minutes"),
    timedelta(days=1): gettext_lazy("a day"),
    timedelta(weeks=1): gettext_lazy("a week"),
}
STRANGERS_LIMIT = timedelta(minutes=1)
SHORTEST_SLOW_LIMIT = timedelta(days=1)
RATED_INVITATION_LASTS = timedelta(minutes=30)


class Status(models.TextChoices):
    WAITING = "waiting"
    LIVE = "live"
    COMPLETED = "completed"
    ABANDONED = "abandoned"


class Ending(models.TextChoices):
    PLAYED_OUT = "played_out"
    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"
    RESTARTED = "restarted"
    DROPPED = "dropped"
    CALLED_OFF = "called_off"
    """The host left before the deal."""
    CLOSED = "closed"
    """By staff, or because it was damaged."""


FORFEITS = (Ending.RESIGNED, Ending.TIMED_OUT)
OVER = (Status.COMPLETED, Status.ABANDONED)
UNFINISHED = (Status.WAITING, Status.LIVE)


class MatchManager(VersionManager["Match"]):
    def load(self, match_id: UUID) -> "Match":
        """Like `get`, in plain SQL.

        Every request at a table reads a match, its seats, its rounds and its moves. Composing those
        queries with the ORM costs three times what running them does, so each manager has its own.
        """
        for match in self.raw("SELECT * FROM game_match WHERE id = %s", [match_id.hex]):
            return match
        raise self.model.DoesNotExist

    def load_version_and_room(self, match_id: UUID) -> tuple[int, UUID | None] | None:
        """All that an idle poll needs."""
        with connection.cursor() as cursor:
            cursor.execute("SELECT version, room_id FROM game_match WHERE id = %s", [match_id.hex])
            for version, room_id in cursor.fetchall():
                return version, UUID(str(room_id)) if room_id else None
        return None


class Match(models.Model):
    id = models.UUIDField(primary_key=True, editable=False)
    settings = models.JSONField()
    game = models.CharField(max_length=16, choices=game_names)
    status = models.CharField(max_length=9, choices=Status)
    ending = models.CharField(max_length=10, choices=Ending, blank=True)
    version = models.PositiveIntegerField(default=0, help_text="Every write adds one.")
    secret = models.CharField(max_length=64, editable=False)
    winner = models.PositiveSmallIntegerField(null=True, blank=True, help_text="A side.")
    host = models.PositiveSmallIntegerField(default=0, help_text="A seat.")
    left_by = models.PositiveSmallIntegerField(null=True, blank=True, help_text="A seat.")
    has_old_results = models.BooleanField(
        default=False, help_text="It ended when nobody won by forfeit, and people ranked last."
    )
    hints_allowed = models.BooleanField(default=True)
    is_shared = models.BooleanField(default=False, help_text="Several people play, or are awaited.")
    has_shared_device = models.BooleanField(default=False, help_text="People take turns at one.")
    shown_ply = models.PositiveIntegerField(
        null=True, blank=True, help_text="The last turn on which one of them asked for their cards."
    )
    idle_limit = models.DurationField(
        null=True, blank=True, help_text="How long the others must wait for an absent player."
    )
    waiting_since = models.DateTimeField(
        default=timezone.now,
        help_text="When this turn began or, before the deal, the last arrival.",
    )
    is_public = models.BooleanField(default=False, help_text="Anyone may open the replay.")
    is_rated = models.BooleanField(default=False)
    daily = models.ForeignKey(
        DailyDeal,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="matches",
        help_text="The day whose cards it is played with, as a try or for practice.",
    )
    room = models.ForeignKey(Room, models.SET_NULL, null=True, blank=True, related_name="matches")
    seating_number = models.PositiveIntegerField(
        null=True, blank=True, help_text="Which of its room's seatings chose the players."
    )
    is_listed = models.BooleanField(default=False, help_text="The lobby offers its open seats.")
    allows_onlookers = models.BooleanField(default=False)
    is_reissued = models.BooleanField(default=False, help_text="A seat was, so it pays no bonus.")
    is_rotated = models.BooleanField(default=False, help_text="A rematch with new partners.")
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    challenged = models.ForeignKey(
        "Seat",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="challenges",
        help_text="Whom Play again opened it for, by their seat at an earlier match.",
    )
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    updated_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = MatchManager()

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["status", "created_at"]),
            models.Index(fields=["game", "created_at"]),
            models.Index(
                fields=["room", "status", "waiting_since"],
                condition=Q(room__isnull=False),
                name="tables_of_a_room",
            ),
            models.Index(
                fields=["status", "challenged"],
                condition=Q(challenged__isnull=False),
                name="challenges_by_status",
            ),
        ]
        permissions = [("view_hidden_cards", "Can see the hidden cards of a live match")]

    def __str__(self) -> str:
        return f"Match {self.id.hex[:8]}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.id])

    def seed_at(self, ply: int) -> str:
        """For the computer's move. From the secret, so that nobody can foretell it.

        A day's deal has one secret, and so gives everybody the same reply to the same play.
        """
        return f"{self.secret}:{ply}"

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
    def is_revealed(self) -> bool:
        """Whether its secret and decks may be shown. Others may yet be dealt a day's cards."""
        return self.is_over and (self.daily_id is None or has_ended(self.daily_id))

    @property
    def can_open_hands(self) -> bool:
        """A daily deal that was dropped has cards left that others have yet to play against."""
        return self.is_revealed or self.status == Status.COMPLETED

    @property
    def is_forfeit(self) -> bool:
        """A seat gave up a shared or a rated match, and `left_by` says which."""
        if self.has_old_results:
            return False
        if self.is_rated and self.ending in (Ending.RESTARTED, Ending.DROPPED):
            return True
        return (self.is_shared or self.is_rated) and self.ending in FORFEITS

    @property
    def is_declined(self) -> bool:
        """A challenge that its host did not withdraw."""
        return (
            bool(self.challenged_id) and self.ending == Ending.CALLED_OFF and self.left_by is None
        )

    @property
    def is_in_lobby(self) -> bool:
        return self.room_id == LOBBY_ID

    @property
    def is_in_room(self) -> bool:
        return self.room_id not in (None, LOBBY_ID)

    @property
    def can_be_watched(self) -> bool:
        return self.allows_onlookers or self.room_id is not None

    @property
    def allows_stand_in(self) -> bool:
        return self.is_shared and not self.is_rated

    @property
    def has_several_people(self) -> bool:
        return self.is_shared or self.has_shared_device

    @property
    def allows_undo(self) -> bool:
        return self.hints_allowed and not self.has_several_people

    @property
    def is_slow(self) -> bool:
        """It is played over days, so nobody need stay at the table."""
        return self.is_shared and (self.idle_limit or timedelta()) >= SHORTEST_SLOW_LIMIT

    @property
    def is_timed(self) -> bool:
        return self.is_shared and self.idle_limit == STRANGERS_LIMIT

    @property
    def idle_words(self) -> str:
        if self.idle_limit == STRANGERS_LIMIT:
            return _("a minute")
        return str(IDLE_LIMITS[self.idle_limit]) if self.idle_limit else ""

    @property
    def idle_at(self) -> datetime | None:
        """When the others may stop waiting for whoever is holding them up."""
        return self.waiting_since + self.idle_limit if self.is_shared and self.idle_limit else None

    @property
    def has_lapsed(self) -> bool:
        """A rated invitation does, or it could be taken up while its host sleeps, and won."""
        is_invitation = self.is_rated and self.status == Status.WAITING and not self.is_listed
        lasts = max(self.idle_limit or RATED_INVITATION_LASTS, RATED_INVITATION_LASTS)
        return is_invitation and self.waiting_since + lasts < timezone.now()

    @property
    def is_idle(self) -> bool:
        return self.idle_at is not None and self.idle_at <= timezone.now()
