"""Gives each request its visitor, and shows the reason for a request that a service refuses."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import escape
from django_htmx.http import reswap, retarget

from game.services.errors import RatedMatchUnfinished, Refused
from game.web.cookies import cookie_name, delete_cookie, set_lasting_cookie
from game.web.visitors import Request, Visitor


def visitor_middleware(
    get_response: Callable[[Request], HttpResponse],
) -> Callable[[Request], HttpResponse]:
    def middleware(request: Request) -> HttpResponse:
        request.visitor = Visitor(request)
        response = get_response(request)
        if request.method == "GET" and response.get("Content-Type", "").startswith("text/html"):
            # A browser is known before it sends a form, so that two clicks are one visitor's.
            request.visitor.ensure_token()
        for name, value in request.visitor.cookies_to_set.items():
            set_lasting_cookie(response, name, value)
        for name in request.visitor.cookies_to_delete:
            if cookie_name(name) in request.COOKIES:
                delete_cookie(response, name)
        return response

    return middleware


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return None
        if request.headers.get("HX-Request"):
            # A whole page can't be swapped into a table, so the reason goes where notices do.
            # Away from the table, static/js/site/failures.js shows it instead.
            response = HttpResponse(escape(error), status=error.status)
            return reswap(retarget(response, "#connection"), "innerHTML")
        unfinished = error.match if isinstance(error, RatedMatchUnfinished) else None
        context = {"reason": str(error), "unfinished": unfinished}
        return render(request, "refused.html", context, status=error.status)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Signing in expires the forms in other tabs. With a fresh token, they can try again.

        Only this site's own pages can read the header, as only they can read a form's token.
        """
        if response.status_code == HTTPStatus.FORBIDDEN and request.headers.get("HX-Request"):
            response["X-CSRFToken"] = get_token(request)
        return response
