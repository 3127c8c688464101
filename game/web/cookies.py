"""Small things that a browser remembers for a year. They are the visitor's own, so not signed."""

from collections.abc import Mapping
from datetime import timedelta
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

LIFETIME = timedelta(days=365)


def set_lasting_cookie(response: HttpResponseBase, name: str, value: str) -> None:
    response.set_cookie(
        name,
        value,
        max_age=LIFETIME,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )


def read_cookie(request: HttpRequest, name: str) -> dict[str, str]:
    return dict(parse_qsl(request.COOKIES.get(name, "")))


def write_cookie(response: HttpResponseBase, name: str, values: Mapping[str, object]) -> None:
    set_lasting_cookie(response, name, urlencode(values))
