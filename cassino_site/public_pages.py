"""The pages that search engines may list. Every other address tells them not to."""

from http import HTTPStatus
from typing import TYPE_CHECKING, NamedTuple

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts.preferences.languages import PARAMETER
from game.games import games_abroad, preset_of
from game.pages.learn.guides import Guide

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class PublicPage(NamedTuple):
    route: str
    title: "StrOrPromise"
    description: "StrOrPromise"
    args: tuple[str, ...] = ()

    def address(self, language: str = "") -> str:
        """In the reader's language by default. Crawlers ask for none, so English needs no mark."""
        language = language or get_language()
        query = None if language == settings.LANGUAGE_CODE else {PARAMETER: language}
        return reverse(self.route, args=self.args, query=query)

    def alternates(self) -> dict[str, str]:
        addresses = {code: self.address(code) for code, _name in settings.LANGUAGES}
        return addresses | {"x-default": reverse(self.route, args=self.args)}


_PAGES = [
    PublicPage(
        "home",
        _("Play the Cassino card game online"),
        _(
            "Play Cassino, the card game of captures, builds and sweeps."
            " Free, with no sign-up and no wagering."
        ),
    ),
    PublicPage(
        "new-match",
        _("New match"),
        _("Play Classic, Royal, Draw or Spade Cassino, for two to four, with your house rules."),
    ),
    PublicPage(
        "friends",
        _("Friends"),
        _("Play Cassino online with friends. Send one link, and nobody needs an account."),
    ),
    PublicPage("lobby", _("Lobby"), _("Find someone to play Cassino with, right now.")),
    PublicPage(
        "rooms",
        _("Rooms"),
        _("Open a private room for a night of Cassino, with its own code and standings."),
    ),
    PublicPage(
        "daily",
        _("Daily deal"),
        _("One round of Cassino a day, with the same cards for everybody."),
    ),
    PublicPage(
        "learn",
        _("Learn"),
        _("Lessons, rules and puzzles for the card game Cassino."),
    ),
    PublicPage(
        "lessons",
        _("Lessons"),
        _("Learn the card game Cassino by playing it, in a few short lessons."),
    ),
    PublicPage("puzzles", _("Puzzles"), _("Find the best move in these Cassino puzzles.")),
    PublicPage(
        "how-to-play",
        _("How to play"),
        _("The rules of Cassino, with pictures: captures, builds, scoring and variants."),
    ),
    PublicPage("leaderboard", _("Leaderboard"), _("The best-rated Cassino players on this site.")),
    PublicPage(
        "credit",
        _("Credit"),
        _("What playing Cassino earns and unlocks here. No money is involved."),
    ),
    PublicPage("privacy", _("Privacy"), _("What this site keeps about you, and how to delete it.")),
]


def _fixed_pages() -> list[PublicPage]:
    return [page for page in _PAGES if page.route != "lobby" or settings.LOBBY]


def _guides() -> list[PublicPage]:
    return [
        PublicPage("guide", Guide(preset_of(slug)).title, game.blurb, (slug,))
        for slug, game in games_abroad().items()
    ]


def public_pages() -> list[PublicPage]:
    return _fixed_pages() + _guides()


def public_page(request: HttpRequest) -> PublicPage | None:
    if not request.resolver_match or request.method not in ("GET", "HEAD"):
        return None
    route, args = request.resolver_match.view_name, tuple(request.resolver_match.kwargs.values())
    pages = _guides() if route == "guide" else _fixed_pages()
    return next((page for page in pages if page.route == route and page.args in ((), args)), None)


def context(request: HttpRequest) -> dict[str, PublicPage | None]:
    return {"public_page": public_page(request)}


class NoIndexMiddleware(MiddlewareMixin):
    """A header, unlike a tag, also covers records, downloads and staff pages."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != HTTPStatus.OK or not public_page(request):
            response.setdefault("X-Robots-Tag", "noindex, nofollow")
        return response


class PublicSitemap(Sitemap):  # type: ignore[type-arg]
    i18n = alternates = True

    def items(self) -> list[PublicPage]:
        return public_pages()

    def location(self, item: PublicPage) -> str:
        return item.address()
