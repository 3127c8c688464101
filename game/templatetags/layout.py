"""What is on every page: the site's name, the five places, and where a script keeps a cookie."""

from typing import NamedTuple

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import pgettext_lazy

from game.pages.setup.new_match.purposes import NEW_MATCH, purpose_of
from game.web.cookies import cookie_name

register = template.Library()
register.simple_tag(cookie_name)

# By route: the place's name, and how the addresses under it begin.
_PLACES = {
    "home": (pgettext_lazy("a place", "Play"), {"", "new", "rules"}),
    "friends": (pgettext_lazy("a place", "Friends"), {"friends", "lobby", "rooms", "r"}),
    "daily": (pgettext_lazy("a place", "Daily"), {"daily"}),
    "learn": (pgettext_lazy("a place", "Learn"), {"learn", "how-to-play", "puzzles"}),
    "you": (
        pgettext_lazy("a place", "You"),
        {"you", "matches", "accounts", "leaderboard", "credit", "settings", "alerts"},
    ),
}


class Place(NamedTuple):
    name: str
    url: str
    current: str
    """The value of `aria-current`, if it has one."""


@register.simple_tag(takes_context=True)
def places(context: template.Context) -> list[Place]:
    """An error page may be drawn without its request."""
    route, under = _whereabouts(context.get("request"))
    return [
        Place(str(name), reverse(own), "page" if own == route else "true" if own == under else "")
        for own, (name, _) in _PLACES.items()
    ]


def _whereabouts(request: HttpRequest | None) -> tuple[str | None, str | None]:
    if request is None or request.resolver_match is None:
        return None, None
    route, start = request.resolver_match.url_name, request.path_info.split("/")[1]
    if route == "join" or (
        route == "new-match" and purpose_of(request.GET.dict()) is not NEW_MATCH
    ):
        return route, "friends"
    return route, next((own for own, (_, starts) in _PLACES.items() if start in starts), None)


@register.simple_tag
def site_name() -> str:
    return settings.SITE_NAME


@register.simple_tag
def sign_up_url() -> str:
    """Empty if sign-up is closed. Then a page must not offer it."""
    return reverse("account_signup") if settings.SIGNUP else ""


@register.simple_tag
def cookie_path() -> str:
    return settings.SESSION_COOKIE_PATH
