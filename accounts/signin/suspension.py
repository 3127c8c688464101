"""Django takes a suspended user's session for a guest's. This tells them what has happened."""

from typing import Any

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import User
from game.web.visitors import Request

STILL_OPEN = ("account_inactive", "account_login", "account_logout", "language", "privacy")


class SuspensionMiddleware(MiddlewareMixin):
    def process_view(self, request: Request, *args: Any) -> HttpResponse | None:
        """A form must not go on to start or join a match as a guest."""
        if request.method != "POST" or request.htmx or not is_suspended(request):
            return None
        if request.path == reverse("account_logout"):
            # allauth signs out only those who count as signed in.
            auth.logout(request)
        return _explanation(request)

    def process_response(self, request: Request, response: HttpResponse) -> HttpResponse:
        # An idle poll reads no session, and stays that cheap.
        # After a failure, the database may not be there to ask.
        if response.status_code < 500 and request.session.accessed and is_suspended(request):
            return _explanation(request) or response
        return response


def is_suspended(request: HttpRequest) -> bool:
    user_id = request.session.get(auth.SESSION_KEY)
    if user_id is None or request.user.is_authenticated:
        return False
    return User.objects.filter(pk=user_id, is_active=False).exists()


def _explanation(request: Request) -> HttpResponse | None:
    if request.path in map(reverse, STILL_OPEN):
        return None
    page = reverse("account_inactive")
    return HttpResponseClientRedirect(page) if request.htmx else redirect(page)
