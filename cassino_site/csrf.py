"""The page for a form that fails Django's CSRF check. A proxy is the cause as often as time is."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.translation import gettext as _
from django_htmx.http import reswap, retarget


def failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    cause = _wrong_source(request) if reason.startswith(("Origin", "Referer")) else ""
    if cause and request.headers.get("HX-Request"):
        # As RefusalMiddleware answers.
        response = HttpResponse(escape(cause), status=HTTPStatus.FORBIDDEN)
        return reswap(retarget(response, "#connection"), "innerHTML")
    page = render_to_string("403_csrf.html", {"cause": cause})
    return HttpResponse(page, status=HTTPStatus.FORBIDDEN)


def _wrong_source(request: HttpRequest) -> str:
    """Beside the browser's address bar, the site's idea of its address shows what a proxy lost."""
    return _(
        "Nothing was changed, because the browser didn’t say that the form came from %(site)s,"
        " which this site takes for its own address. A privacy extension can cause that. If you"
        " run the site behind a proxy, set CASSINO_PROXIES, and have the proxy pass on"
        " X-Forwarded-Proto and the Host header with its port."
    ) % {"site": f"{request.scheme}://{request.get_host()}"}
