"""Which language a visitor reads: their account's, else the one chosen here, else the browser's.

The account's is copied into Django's language cookie, so that polls, previews and moves, which only
follow a page, need no query to find it.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from accounts.models import User
from game.web.cookies import get_cookie, set_lasting_cookie

COOKIE = "django_language"
# Django's cookie outlasts signing out, so it can't say whose choice it was. This one is a guest's.
GUESTS_COOKIE = "guests_language"
# Sent by an open page's scripts, so that its parts never come in another language than the rest.
HEADER = "Page-Language"


def save_language(request: HttpRequest, response: HttpResponse, language: str) -> None:
    if request.user.is_authenticated:
        _store(request.user, language)
    else:
        set_lasting_cookie(response, GUESTS_COOKIE, language)
    set_lasting_cookie(response, COOKIE, language)


def adopt_language(request: HttpRequest, user: User) -> None:
    """At sign-in. An account that has not chosen takes the guest's choice."""
    chosen = get_cookie(request, GUESTS_COOKIE)
    if _is_offered(chosen) and not _is_offered(user.language):
        _store(user, chosen)
    _follow(request, user)


def language_for(user: User) -> str:
    """For what is sent to a user. If they have not chosen, whoever asked for it decides."""
    return user.language if _is_offered(user.language) else translation.get_language()


class LanguageMiddleware:
    """Takes the place of Django's LocaleMiddleware, which knows nothing of accounts or staff."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with translation.override(_asked_for(request)):
            response = self.get_response(request)
            response.headers.setdefault("Content-Language", translation.get_language())
        patch_vary_headers(response, ["Accept-Language", "Cookie", HEADER])
        own = getattr(request, "accounts_language", None)
        is_just_chosen = settings.LANGUAGE_COOKIE_NAME in response.cookies
        if own and own != get_cookie(request, COOKIE) and not is_just_chosen:
            set_lasting_cookie(response, COOKIE, own)
        return response

    def process_view(self, request: HttpRequest, *args: Any) -> None:
        route = request.resolver_match
        if route and route.app_name == "admin":
            translation.activate(settings.LANGUAGE_CODE)
        elif _is_for_a_page(request) and request.user.is_authenticated:
            _follow(request, request.user)


def _asked_for(request: HttpRequest) -> str:
    pages = request.headers.get(HEADER, "")
    return pages if _is_offered(pages) else translation.get_language_from_request(request)


def _is_for_a_page(request: HttpRequest) -> bool:
    """A page reads the user in any case. Polls and previews must not, even without htmx."""
    name = (request.resolver_match and request.resolver_match.url_name) or ""
    return "HX-Request" not in request.headers and not name.endswith(("poll", "preview", "health"))


def _follow(request: HttpRequest, user: User) -> None:
    if _is_offered(user.language):
        translation.activate(user.language)
        request.accounts_language = user.language  # type: ignore[attr-defined]


def _is_offered(language: str) -> bool:
    return language in dict(settings.LANGUAGES)


def _store(user: User, language: str) -> None:
    user.language = language
    User.objects.filter(pk=user.pk).update(language=language)
