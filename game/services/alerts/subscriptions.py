"""Asking for alerts, stopping them, and taking them along."""

from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from game.models import Subscription
from game.players import Player

MOST_BROWSERS = 10


class PushAddress(NamedTuple):
    endpoint: str
    p256dh: str
    auth: str


@transaction.atomic
def subscribe(
    *, player: Player, browser: str, push: PushAddress | None, language: str, origin: str
) -> None:
    """By push if the browser can, and by mail if the player is a user."""
    asked = {"language": language, "origin": origin, "asked_at": timezone.now()}
    if player.user_id:
        Subscription.objects.update_or_create(user_id=player.user_id, browser="", defaults=asked)
    if push:
        # The same browser, before its cookies were cleared.
        Subscription.objects.filter(endpoint=push.endpoint).exclude(browser=browser).delete()
        owner = {"user_id": player.user_id, "guest": player.guest}
        defaults = {**asked, **owner, **push._asdict()}
        Subscription.objects.update_or_create(browser=browser, defaults=defaults)
        browsers = Subscription.objects.of(player).exclude(browser="").order_by("-asked_at")
        browsers.filter(id__in=[old.id for old in browsers[MOST_BROWSERS:]]).delete()


def unsubscribe(*, player: Player, browser: str) -> None:
    """Everywhere, so that a lost phone can be silenced."""
    Subscription.objects.of(player).delete()
    unsubscribe_browser(browser=browser)


def unsubscribe_browser(*, browser: str, unless_of: int | None = None) -> None:
    here = Subscription.objects.filter(browser=browser)
    (here.exclude(user=unless_of) if unless_of else here).delete()


def stop_mail(*, user_id: int) -> None:
    Subscription.objects.filter(user=user_id, browser="").delete()


def claim_subscriptions(*, guest: str, player: Player) -> None:
    """For the user that a guest has signed in as."""
    own = Subscription.objects.filter(user=None, guest=guest)
    own.update(user=player.user_id, guest=player.guest)


def change_alert_language(*, player: Player, language: str) -> None:
    Subscription.objects.of(player).update(language=language)
