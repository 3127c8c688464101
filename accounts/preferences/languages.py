"""Which language a visitor reads: their account's, else the one chosen here, else the browser's.

Django finds the last two. The account's is copied into its cookie, for error pages, which may be
drawn before anyone is known. An address with `?lang=` outranks them all, for its own page.
"""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.cache import patch_vary_headers

from accounts.models import User
from game.services.alerts.subscriptions import change_alert_language
from game.web.cookies import get_cookie
from game.web.visitors import Request

COOKIE = "django_language"
# Sent by an open page's scripts, so that its parts never come in another language than the rest.
HEADER = "Page-Language"
PARAMETER = "lang"


def save_language(request: Request, language: str) -> None:
    if request.user.is_authenticated:
        _store(request.user, language)
    change_alert_language(player=request.visitor.player, language=language)
    request.visitor.cookies_to_set[COOKIE] = language


def adopt_language(request: HttpRequest, user: User) -> None:
    """A new account keeps the language that was chosen for signing up in."""
    if _is_offered(chosen := get_cookie(request, COOKIE)):
        _store(user, chosen)


def follow_account(request: Request, user: User) -> None:
    if _is_offered(user.language):
        translation.activate(user.language)
        if user.language != get_cookie(request, COOKIE):
            request.visitor.cookies_to_set[COOKIE] = user.language


def follow_link(request: Request) -> None:
    """Whoever has made no choice goes on in the language that they arrived in."""
    if _is_offered(language := request.GET.get(PARAMETER, "")):
        translation.activate(language)
        # The browser fetches the service worker by itself, so nobody arrived by that link.
        if not _is_offered(get_cookie(request, COOKIE)) and "Service-Worker" not in request.headers:
            request.visitor.cookies_to_set.setdefault(COOKIE, language)


def without_language(address: str) -> str:
    """To come back to after a choice, which the address would otherwise overrule."""
    page, _, query = address.partition("#")[0].partition("?")
    kept = "&".join(part for part in query.split("&") if not part.startswith(f"{PARAMETER}="))
    return address if kept == query else f"{page}?{kept}".removesuffix("?")


def language_for(user: User) -> str:
    """For what is sent to a user. If they have not chosen, whoever asked for it decides."""
    return user.language if _is_offered(user.language) else translation.get_language()


class LanguageMiddleware(LocaleMiddleware):
    def process_view(self, request: Request, *args: Any) -> None:
        """What outranks the cookie and the browser, strongest first."""
        route = request.resolver_match
        if route and route.app_name == "admin":
            translation.activate(settings.LANGUAGE_CODE)
        elif _is_offered(asked_for := request.headers.get(HEADER, "")):
            translation.activate(asked_for)
        elif _is_for_a_page(request):
            if request.user.is_authenticated:
                follow_account(request, request.user)
            follow_link(request)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        response = super().process_response(request, response)
        patch_vary_headers(response, ["Cookie", HEADER])
        # A data download is made after this, and is in English.
        translation.deactivate()
        return response


def _is_for_a_page(request: HttpRequest) -> bool:
    """A page reads the user in any case. Polls and previews must not, even without htmx."""
    name = (request.resolver_match and request.resolver_match.url_name) or ""
    return "HX-Request" not in request.headers and not name.endswith(("poll", "preview", "health"))


def _is_offered(language: str) -> bool:
    return language in dict(settings.LANGUAGES)


def _store(user: User, language: str) -> None:
    user.language = language
    User.objects.filter(pk=user.pk).update(language=language)
