"""Small things that a browser remembers for a year. They are the visitor's own, so not signed."""

from collections.abc import Mapping
from datetime import timedelta
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

LIFETIME = timedelta(days=365)


def cookie_name(name: str) -> str:
    """As the browser knows it. The other functions here take the name without its prefix."""
    return f"{settings.COOKIE_PREFIX}{name}"


def get_cookie(request: HttpRequest, name: str) -> str:
    return request.COOKIES.get(cookie_name(name), "")


def delete_cookie(response: HttpResponseBase, name: str) -> None:
    response.delete_cookie(cookie_name(name), path=settings.SESSION_COOKIE_PATH, samesite="Lax")


def set_lasting_cookie(response: HttpResponseBase, name: str, value: str) -> None:
    response.set_cookie(
        cookie_name(name),
        value,
        max_age=LIFETIME,
        path=settings.SESSION_COOKIE_PATH,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )


def read_cookie(request: HttpRequest, name: str) -> dict[str, str]:
    return dict(parse_qsl(get_cookie(request, name)))


def write_cookie(response: HttpResponseBase, name: str, values: Mapping[str, object]) -> None:
    set_lasting_cookie(response, name, urlencode(values))
