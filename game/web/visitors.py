"""Who is asking: a signed-in user, or a guest known by a random token.

The token has a cookie of its own, because a session's key changes at sign-in and expires sooner.
Only its digest is stored, so a copy of the database opens nobody's matches.
"""

import re
import secrets
from hashlib import sha256

from django.http import HttpRequest
from django.utils.functional import cached_property
from django_htmx.middleware import HtmxDetails

from game.players import PORTRAITS, Player
from game.web.cookies import get_cookie, read_cookie

GUEST_COOKIE = "guest"
PREFERENCES_COOKIE = "preferences"
_TOKEN = re.compile(r"[0-9a-f]{64}")


class Visitor:
    """Works out the player only when asked, so that an idle poll loads no session."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        self.cookies_to_set: dict[str, str] = {}
        self.cookies_to_delete: set[str] = set()

    @cached_property
    def token(self) -> str:
        token = get_cookie(self._request, GUEST_COOKIE)
        is_known = _TOKEN.fullmatch(token)
        token = token if is_known else secrets.token_hex(32)
        # Each whole page renews the cookie's year.
        if not is_known or "HX-Request" not in self._request.headers:
            self.cookies_to_set[GUEST_COOKIE] = token
        return token

    def ensure_token(self) -> None:
        if not get_cookie(self._request, GUEST_COOKIE):
            self.cookies_to_set[GUEST_COOKIE] = self.token

    @property
    def guest(self) -> str:
        return sha256(self.token.encode()).hexdigest()

    @cached_property
    def player(self) -> Player:
        user = self._request.user
        if user.is_authenticated:
            return user.player
        portrait = read_cookie(self._request, PREFERENCES_COOKIE).get("portrait", "")
        return Player(guest=self.guest, portrait=portrait if portrait in PORTRAITS else "")


class Request(HttpRequest):
    """A request as the middleware leaves it, for type annotations."""

    htmx: HtmxDetails
    visitor: Visitor
