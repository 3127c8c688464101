from typing import Any, ClassVar, NoReturn, Self

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import OuterRef, Q, Subquery, Sum
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.credit.reasons import award_words
from accounts.ratings.scale import ESTABLISHED_SIGMA, LEADERBOARD_PLACES, Rating
from game.models import Result
from game.names import CLEARED, name_key, shown_name, validate_staff_name
from game.players import Player


class UserManager(DjangoUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username_key=name_key(username or ""))


class User(AbstractUser):
    # Signing up also refuses names such as "admin".
    username = models.CharField(
        _("username"), max_length=150, unique=True, validators=[validate_staff_name]
    )
    # Databases disagree about letter case outside ASCII, so Python decides which names are one.
    username_key = models.CharField(max_length=150, unique=True, editable=False)
    email = models.EmailField(_("email"), blank=True, db_index=True)
    is_name_cleared = models.BooleanField(
        default=False, help_text="Others see a neutral name. The username still signs in."
    )
    is_on_leaderboard = models.BooleanField(
        default=False, help_text="They asked to be listed, once their rating is established."
    )
    preferences = models.JSONField(default=dict, blank=True)
    language = models.CharField(max_length=16, blank=True, help_text="Blank until they choose.")

    objects: ClassVar[UserManager] = UserManager()

    def save(self, **kwargs: Any) -> None:
        self.username_key = name_key(self.username)
        # allauth looks addresses up in lower case.
        self.email = self.email.lower()
        super().save(**kwargs)

    def clean(self) -> None:
        super().clean()
        if User.objects.filter(username_key=name_key(self.username)).exclude(pk=self.pk).exists():
            raise ValidationError({"username": "Someone already has that name."})

    def get_short_name(self) -> str:
        """As seats store it. Pages show `shown_name`."""
        return f"{CLEARED} {self.pk}" if self.is_name_cleared else self.username

    @property
    def shown_name(self) -> str:
        return shown_name(self.get_short_name())

    def is_last_superuser(self) -> bool:
        """Ask in a transaction. It locks the superusers, so that two can't remove each other."""
        superusers = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
        return list(superusers.select_for_update(no_key=True).order_by("pk")) == [self]

    @property
    def balance(self) -> int:
        balance: int = self.ledger.aggregate(sum=Sum("amount", default=0))["sum"]
        return balance

    @property
    def player(self) -> Player:
        portrait = self.preferences.get("portrait", "")
        return Player(user_id=self.pk, name=self.get_short_name(), portrait=portrait)

    @property
    def rating(self) -> Rating | None:
        latest = self.rating_changes.first()
        return latest.after if latest else None

    @property
    def is_shown_on_leaderboard(self) -> bool:
        """To others. Asking to be on it is not enough."""
        ranked = RatingChange.objects.ranked().values_list("user", flat=True)
        return self.pk in ranked[:LEADERBOARD_PLACES]


class LedgerIsAppendOnly(Exception):
    """A wrong line is corrected by another line."""


class LedgerQuerySet(models.QuerySet["LedgerLine"]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise LedgerIsAppendOnly

    def delete(self) -> NoReturn:
        raise LedgerIsAppendOnly


class LedgerLine(models.Model):
    """Credit earned or corrected. A line outlives its owner's account and its match."""

    class Kind(models.TextChoices):
        AWARD = "award"
        CORRECTION = "correction"

    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="ledger")
    kind = models.CharField(max_length=10, choices=Kind)
    amount = models.IntegerField()
    # A correction has its author's words, and an award has a code and facts in their place.
    reason = models.CharField(max_length=200)
    code = models.CharField(max_length=20, blank=True)
    facts = models.JSONField(default=dict, blank=True)
    match = models.ForeignKey(
        "game.Match", models.SET_NULL, null=True, blank=True, related_name="awards"
    )
    seat = models.OneToOneField(
        "game.Seat", models.SET_NULL, null=True, blank=True, related_name="award"
    )
    author = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    # False on lines from when a short match could earn nothing.
    has_minimum = models.BooleanField(default=True, editable=False)

    objects = LedgerQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["user", "match"], name="user_paid_once_a_match"),
            models.CheckConstraint(condition=~Q(reason="", code=""), name="line_has_a_reason"),
        ]

    def __str__(self) -> str:
        return f"{self.amount:+}: {self.explanation}"

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            raise LedgerIsAppendOnly
        super().save(**kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise LedgerIsAppendOnly

    @property
    def explanation(self) -> str:
        """An award's reason, in the reader's language, or a correction's as it was typed."""
        if not self.code:
            return self.reason
        try:
            return award_words(self.code, self.facts)
        except (KeyError, TypeError):
            # A damaged line must still be listed.
            return self.reason or self.code


class RatingChangeQuerySet(models.QuerySet["RatingChange"]):
    def counted(self) -> Self:
        """Those that moved their owner's rating."""
        return self.filter(is_capped=False).exclude(is_early=True, result=Result.WON)

    def ranked(self) -> Self:
        """The latest of each established player who has asked to be listed, best first."""
        latest = self.filter(user=OuterRef("pk")).values("pk")[:1]
        listed = User.objects.filter(is_on_leaderboard=True, is_active=True)
        ids = listed.annotate(latest=Subquery(latest)).values("latest")
        return self.filter(pk__in=ids, sigma__lte=ESTABLISHED_SIGMA).order_by("-mu", "user")


class RatingChange(models.Model):
    """What one rated match did to one user's rating. Their latest holds the rating itself."""

    user = models.ForeignKey(User, models.CASCADE, related_name="rating_changes", db_index=False)
    number = models.PositiveIntegerField(help_text="Among the user's rated matches, from 1.")
    match = models.ForeignKey(
        "game.Match", models.SET_NULL, null=True, blank=True, related_name="rating_changes"
    )
    result = models.CharField(max_length=4, choices=Result)
    is_capped = models.BooleanField(
        default=False, help_text="The two had met too often, so nothing changed."
    )
    is_early = models.BooleanField(
        null=True,
        default=False,
        help_text="No round was finished. Unknown for a change from before that mattered.",
    )
    opponent = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    opponent_level = models.CharField(max_length=16, blank=True)
    opponent_mu = models.FloatField()
    opponent_sigma = models.FloatField()
    mu_before = models.FloatField()
    sigma_before = models.FloatField()
    mu = models.FloatField()
    sigma = models.FloatField()
    created_at = models.DateTimeField(help_text="When the match ended.")

    objects = RatingChangeQuerySet.as_manager()

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["user", "match"], name="user_rated_once_a_match"),
            models.UniqueConstraint(fields=["user", "number"], name="rating_number_once"),
        ]

    def __str__(self) -> str:
        return f"{self.before.points} to {self.after.points}"

    @property
    def before(self) -> Rating:
        return Rating(self.mu_before, self.sigma_before)

    @property
    def after(self) -> Rating:
        return Rating(self.mu, self.sigma)

    @property
    def opponent_rating(self) -> Rating:
        return Rating(self.opponent_mu, self.opponent_sigma)

    @property
    def gain(self) -> int:
        """Between the two ratings as they are shown, so that the figures add up."""
        return self.after.points - self.before.points
