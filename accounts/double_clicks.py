"""Signing in the second of two requests that a double click sends.

A browser drops the answer to the first, and with it the new session's cookie. So the first notes
whose form it was, and the second is signed in if its password is by then that account's.
"""

from contextlib import suppress
from hashlib import sha256

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts.models import User

REMEMBERED_SECONDS = 5 * 60


def remember_form(request: HttpRequest, username: str) -> None:
    """Call it before the write, which the second request may see at once."""
    if key := _key(request):
        cache.set(key, username, REMEMBERED_SECONDS)


def user_repeating_form(request: HttpRequest) -> User | None:
    """The user whose password this very form has already set."""
    key = _key(request)
    username, user = key and cache.get(key), None
    if username and ratelimit.consume(request, action="login"):
        # Wrong guesses count as they do at sign-in, which refuses when there are too many.
        with suppress(ValidationError):
            password = request.POST.get("password1", "")
            user = get_adapter(request).authenticate(request, username=username, password=password)
    return user


def _key(request: HttpRequest) -> str | None:
    # Django masks the token afresh on each page, so it names one showing of a form.
    if token := request.POST.get("csrfmiddlewaretoken"):
        form = "\n".join([request.path, token, request.POST.get("username", "")])
        return f"sent-form:{sha256(form.encode()).hexdigest()}"
    return None
