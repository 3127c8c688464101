"""A form that is sent twice in a row acts once, and both clicks get the same answer.

A browser drops the answer to the first click, with its cookies. So the second waits for that answer
and is given it. Only a redirect is repeated: a form that was refused has changed nothing, and can
be tried again. htmx's requests are left out, since each names the state that it answers.
"""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac

from cassino_site.models import SentForm
from game.web.cookies import cookie_name, get_cookie
from game.web.visitors import GUEST_COOKIE

REMEMBERED = timedelta(minutes=5)
# After this long, the first click's worker is taken to have died.
SECONDS_TO_WAIT = 15
SECONDS_BETWEEN_LOOKS = 0.05


class DoubleClickMiddleware:
    """Goes before the middleware that sets the session's, the CSRF and the messages' cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # This cookie lasts through signing in and out, and no other site can send or read it.
        browser = get_cookie(request, GUEST_COOKIE)
        # Django masks the token afresh on each page, so it names one showing of a form.
        is_masked = len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH
        if not (browser and is_masked) or "HX-Request" in request.headers:
            return self.get_response(request)
        digest = _digest(browser, request.get_full_path(), sorted(request.POST.lists()))
        form = _claim(digest, _digest(browser))
        if form.location:
            return _repeat(form)
        response = self.get_response(request)
        # The form has acted, and its answer must not be lost with the database.
        with suppress(DatabaseError):
            _remember(form, response)
        return response


def _claim(digest: str, browser: str) -> SentForm:
    """Comes back unanswered if this request is the one to act."""
    SentForm.objects.filter(sent_at__lt=timezone.now() - REMEMBERED).delete()
    deadline = time.monotonic() + SECONDS_TO_WAIT
    while True:
        form, is_first = SentForm.objects.get_or_create(digest=digest, browser=browser)
        if is_first or form.location or time.monotonic() > deadline:
            return form
        time.sleep(SECONDS_BETWEEN_LOOKS)


def _remember(form: SentForm, response: HttpResponse) -> None:
    row = SentForm.objects.filter(digest=form.digest)
    if "Location" not in response:
        row.delete()
        return
    # The browser has its token already, and the database must never hold one.
    names = response.cookies.keys() - {cookie_name(GUEST_COOKIE)}
    cookies = [response.cookies[name].OutputString() for name in names]
    row.update(location=response["Location"], cookies=cookies)
    # This form may have undone an earlier one, which must then be able to act again.
    answered = SentForm.objects.filter(browser=form.browser).exclude(location="")
    answered.exclude(digest=form.digest).delete()


def _repeat(form: SentForm) -> HttpResponse:
    response = HttpResponseRedirect(form.location)
    for cookie in form.cookies:
        response.cookies.load(cookie)
    return response


def _digest(*parts: object) -> str:
    """Keyed, since a form may hold a password."""
    return salted_hmac(__name__, json.dumps(parts), algorithm="sha256").hexdigest()
