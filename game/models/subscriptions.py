"""Where a player has asked to be told that it is their turn."""

from django.conf import settings
from django.db import connection, models
from django.db.models import Q
from django.utils import timezone

from game.models.players import PlayerRowQuerySet
from game.players import Player

MAX_ENDPOINT_LENGTH = 2000


class SubscriptionQuerySet(PlayerRowQuerySet["Subscription"]):
    def load_exists(self, player: Player) -> bool:
        """Like `of(player).exists()`, in plain SQL, since every move at a shared table asks."""
        column, holder = ("user_id", player.user_id) if player.user_id else ("guest", player.guest)
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT 1 FROM game_subscription WHERE {column} = %s", [holder])
            return cursor.fetchone() is not None


class Subscription(models.Model):
    """One browser's Web Push subscription or, with no browser, mail to the user's address."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="subscriptions",
    )
    guest = models.CharField(max_length=64, blank=True, db_index=True)
    browser = models.CharField(
        max_length=64,
        blank=True,
        db_index=True,
        help_text="The digest of its guest token, whoever is signed in.",
    )
    endpoint = models.CharField(max_length=MAX_ENDPOINT_LENGTH, blank=True)
    p256dh = models.CharField(max_length=88, blank=True)
    auth = models.CharField(max_length=24, blank=True)
    language = models.CharField(max_length=16)
    origin = models.CharField(max_length=300, help_text="The site's address, as they reach it.")
    asked_at = models.DateTimeField(default=timezone.now)

    objects = SubscriptionQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["browser"], condition=~Q(browser=""), name="browser_subscribes_once"
            ),
            models.UniqueConstraint(
                fields=["user"], condition=Q(browser=""), name="user_is_mailed_once"
            ),
        ]

    def __str__(self) -> str:
        return "Mail" if self.is_mail else "Push"

    @property
    def is_mail(self) -> bool:
        return not self.browser
