"""How a visitor would be told of a turn, as far as the server knows."""

from typing import NamedTuple

from django.conf import settings

from game.models import Subscription
from game.players import Player
from game.services.alerts.mail import confirmed_email_of


class Channels(NamedTuple):
    here: bool
    """By push, in this browser."""
    other_browsers: int
    wants_mail: bool
    email: str
    site_sends_mail: bool

    @property
    def by_mail(self) -> bool:
        return self.wants_mail and bool(self.email)

    @property
    def may_add_mail(self) -> bool:
        return bool(self.email) and not self.wants_mail

    @property
    def can_be_stopped(self) -> bool:
        return self.here or self.by_mail or self.other_browsers > 0


def channels_of(player: Player, browser: str) -> Channels:
    own = Subscription.objects.of(player) | Subscription.objects.filter(browser=browser)
    browsers = set(own.values_list("browser", flat=True))
    return Channels(
        here=browser in browsers,
        other_browsers=len(browsers - {browser, ""}),
        wants_mail="" in browsers,
        email=confirmed_email_of(player.user_id),
        site_sends_mail=settings.SENDS_MAIL,
    )
