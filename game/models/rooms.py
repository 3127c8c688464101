"""Rooms and their members. The public lobby is the room that everybody may be in."""

import re
from datetime import timedelta
from typing import Self
from unicodedata import normalize
from urllib.parse import unquote
from uuid import UUID, uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from game import mina
from game.engine import Rules
from game.models.heartbeats import CLOCK_SKEW
from game.models.players import PlayerRowQuerySet
from game.models.versions import VersionManager
from game.names import GUEST, MAX_NAME_LENGTH, MAX_TITLE_LENGTH, shown_name
from game.players import Player

LOBBY_ID = UUID(int=1)
MAX_MEMBERS = 40
# Anyone may take over from a host who has been away this long, and the host may then take it back.
HOST_MISSED_AFTER = timedelta(minutes=5)
TAKEN_BACK_WITHIN = timedelta(days=30)

# No character here is easily taken for another, as O is for 0 or S for 5.
CODE_CHARACTERS = "ACDEFHJKMNPRTWXY3479"
CODE_LENGTH = 6

_CODE_IN_A_LINK = re.compile(r"/R/([^/?#]+)")
_CODE_IN_WORDS = re.compile(rf"\b[{CODE_CHARACTERS}]{{3}}\W?[{CODE_CHARACTERS}]{{3}}\b")
# Cyrillic and Greek keyboards have letters that look the same.
_LOOKALIKES = str.maketrans(
    "\u0410\u0421\u0415\u041d\u041a\u041c\u0420\u0422\u0425\u0423"
    "\u0391\u0395\u0397\u039a\u039c\u039d\u03a1\u03a4\u03a7\u03a5",
    "ACEHKMPTXYAEHKMNPTXY",
)


def tidy_code(text: str) -> str:
    """The code in what was typed or pasted: itself, a room's link, or a message that has one."""
    text = normalize("NFKC", unquote(text))
    plain = text.upper().translate(_LOOKALIKES)
    if in_link := _CODE_IN_A_LINK.search(plain):
        return "".join(filter(str.isalnum, in_link[1]))[:CODE_LENGTH]
    # A word can be spelt with a code's letters, but is seldom in capitals.
    in_words = _CODE_IN_WORDS.findall(text) or _CODE_IN_WORDS.findall(plain) or [plain]
    return "".join(filter(str.isalnum, in_words[-1]))


class Room(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, help_text="Blank for the lobby.")
    version = models.PositiveIntegerField(default=0, help_text="Every change adds one.")
    settings = models.JSONField(default=dict, help_text="The rules of the latest seating.")
    usual_name = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    usual_settings = models.JSONField(null=True, blank=True, help_text="A copy of saved rules.")
    level = models.CharField(max_length=16, default=mina.DEFAULT_LEVEL, help_text="For the gaps.")
    hints_allowed = models.BooleanField(default=False, help_text="At the latest seating.")
    host_sits_out = models.BooleanField(default=False, help_text="Of the latest seating.")
    seating_count = models.PositiveIntegerField(default=0, help_text="How many there have been.")
    rated_seating_count = models.PositiveIntegerField(
        default=0, help_text="The lobby's, counted apart."
    )
    evening_began_at = models.DateTimeField(null=True, blank=True)
    seated_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True, help_text="By staff.")

    objects = VersionManager["Room"]()

    def __str__(self) -> str:
        return _("Lobby") if self.is_lobby else self.name or _("Room")

    def get_absolute_url(self) -> str:
        return reverse("lobby") if self.is_lobby else reverse("room", args=[self.code])

    @property
    def is_lobby(self) -> bool:
        return self.id == LOBBY_ID

    @property
    def rules(self) -> Rules:
        return Rules.from_dict(self.settings)

    @property
    def spaced_code(self) -> str:
        half = CODE_LENGTH // 2
        return f"{self.code[:half]} {self.code[half:]}"


class MemberQuerySet(PlayerRowQuerySet["Member"]):
    def current(self) -> Self:
        return self.filter(is_removed=False)

    def present(self) -> Self:
        now = timezone.now()
        return self.filter(present_until__gt=now, seen_at__lte=now + CLOCK_SKEW)

    def in_rooms(self) -> Self:
        """Other than the lobby."""
        return self.exclude(room=LOBBY_ID)


class Member(models.Model):
    """A user or a guest in a room. In the lobby, the row lasts only as long as the visit."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="memberships"
    )
    guest = models.CharField(max_length=64, blank=True, db_index=True)
    name = models.CharField(max_length=MAX_NAME_LENGTH + 4, blank=True, help_text="A guest's.")
    portrait = models.CharField(max_length=2, blank=True, help_text="A guest's, if chosen.")
    is_host = models.BooleanField(default=False)
    replaced_at = models.DateTimeField(
        null=True, blank=True, help_text="When someone took over from them as host."
    )
    is_removed = models.BooleanField(default=False, help_text="Barred until the code changes.")
    table = models.ForeignKey(
        "game.Match",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="members",
        help_text="Their latest in this room.",
    )
    present_until = models.DateTimeField(null=True, blank=True, help_text="Each poll extends it.")
    joined_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)

    objects = MemberQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["room", "present_until"])]
        constraints = [
            models.UniqueConstraint(fields=["room", "user"], name="user_is_one_member"),
            models.UniqueConstraint(
                fields=["room", "guest"], condition=Q(user=None), name="guest_is_one_member"
            ),
            models.UniqueConstraint(
                fields=["room"], condition=Q(is_host=True), name="room_has_one_host"
            ),
        ]

    def __str__(self) -> str:
        """In the reader's language, so never to be stored or compared. That is for `player`."""
        return shown_name(self.player.name)

    @property
    def player(self) -> Player:
        name = self.user.get_short_name() if self.user else self.name or GUEST
        return Player(self.user_id, self.guest, name, self.portrait)

    @property
    def is_present(self) -> bool:
        now = timezone.now()
        is_staying = self.present_until is not None and self.present_until > now
        return is_staying and self.seen_at <= now + CLOCK_SKEW

    @property
    def may_take_room_back(self) -> bool:
        since = timezone.now() - TAKEN_BACK_WITHIN
        return self.replaced_at is not None and self.replaced_at > since
