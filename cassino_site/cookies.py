"""Keeping this site's cookies apart from another's on the same host, where no setting does."""

from typing import Any

from django.conf import settings
from django.contrib.messages.storage import cookie, fallback, session
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.utils.deprecation import MiddlewareMixin

from game.web.cookies import cookie_name


class CookieStorage(cookie.CookieStorage):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.cookie_name = cookie_name(self.cookie_name)


class MessageStorage(fallback.FallbackStorage):
    storage_classes = (CookieStorage, session.SessionStorage)

    def update(self, response: HttpResponse) -> Any:  # type: ignore[override]
        unstored = super().update(response)
        if morsel := response.cookies.get(cookie_name(CookieStorage.cookie_name)):
            morsel["path"] = settings.SESSION_COOKIE_PATH
        return unstored


class SubPathCookiesMiddleware(MiddlewareMixin):
    """Of two cookies with one name, browsers send the sub-path's first. Django keeps the last."""

    def process_request(self, request: HttpRequest) -> None:
        cookies = request.headers.get("Cookie", "").split(";")
        request.COOKIES = parse_cookie(";".join(reversed(cookies)))
