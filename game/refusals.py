"""Shows the reason for a `Refused` request, whichever view it came from."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import escape
from django_htmx.http import reswap, retarget

from game.services import Refused


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return None
        if request.headers.get("HX-Request"):
            # A whole page can't be swapped into a table, so the reason goes where notices do.
            response = HttpResponse(escape(error), status=error.status)
            return reswap(retarget(response, "#connection"), "innerHTML")
        return render(request, "refused.html", {"reason": str(error)}, status=error.status)
