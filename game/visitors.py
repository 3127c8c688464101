"""Who is asking: a signed-in user, or a guest known by a random token.

The token has a cookie of its own, because a session's key changes at sign-in and expires sooner.
Only its digest is stored, so a copy of the database opens nobody's matches.
"""

import re
import secrets
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.functional import cached_property
from django_htmx.middleware import HtmxDetails

from game.cookies import set_lasting_cookie

GUEST_COOKIE = "guest"
_TOKEN = re.compile(r"[0-9a-f]{64}")


class Player(NamedTuple):
    """A person as a seat records them. Exactly one of `user_id` and `guest` is set."""

    user_id: int | None = None
    guest: str = ""
    name: str = "Guest"


class Visitor:
    """Works out the player only when asked, so that an idle poll loads no session."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        self.token_to_send = ""

    @cached_property
    def token(self) -> str:
        token = self._request.COOKIES.get(GUEST_COOKIE, "")
        is_known = _TOKEN.fullmatch(token)
        token = token if is_known else secrets.token_hex(32)
        # Each whole page renews the cookie's year.
        if not is_known or "HX-Request" not in self._request.headers:
            self.token_to_send = token
        return token

    @property
    def guest(self) -> str:
        return sha256(self.token.encode()).hexdigest()

    @cached_property
    def player(self) -> Player:
        user = self._request.user
        if user.is_authenticated:
            return Player(user_id=user.pk, name=user.get_short_name())
        return Player(guest=self.guest)


class Request(HttpRequest):
    """A request as the middleware leaves it, for type annotations."""

    htmx: HtmxDetails
    visitor: Visitor


def visitor_middleware(
    get_response: Callable[[Request], HttpResponse],
) -> Callable[[Request], HttpResponse]:
    def middleware(request: Request) -> HttpResponse:
        request.visitor = Visitor(request)
        response = get_response(request)
        if request.visitor.token_to_send:
            set_lasting_cookie(response, GUEST_COOKIE, request.visitor.token_to_send)
        return response

    return middleware
