"""The page for a form that fails Django's CSRF check. A proxy is the cause as often as time is."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.middleware import csrf
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.translation import gettext as _
from django_htmx.http import reswap, retarget

_WRONG_SOURCE = tuple(
    reason.partition("%s")[0]
    for reason in (
        csrf.REASON_BAD_ORIGIN,
        csrf.REASON_BAD_REFERER,
        csrf.REASON_INSECURE_REFERER,
        csrf.REASON_MALFORMED_REFERER,
        csrf.REASON_NO_REFERER,
    )
)


def failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    cause = _cause(request) if reason.startswith(_WRONG_SOURCE) else ""
    if cause and request.headers.get("HX-Request"):
        # As RefusalMiddleware answers.
        response = HttpResponse(escape(cause), status=HTTPStatus.FORBIDDEN)
        return reswap(retarget(response, "#connection"), "innerHTML")
    page = render_to_string("403_csrf.html", {"cause": cause})
    return HttpResponse(page, status=HTTPStatus.FORBIDDEN)


def _cause(request: HttpRequest) -> str:
    """Compares where the browser says it is with what reached the site, and quotes neither."""
    source = request.headers.get("Origin") or request.headers.get("Referer") or "null"
    scheme, _slashes, rest = source.partition("://")
    host, own_host = rest.partition("/")[0], request.get_host()
    if source == "null":
        return _(
            "Nothing was changed, because the browser didn’t say which site the form came from."
            " A privacy extension can cause that. If you run the site, check that no proxy adds"
            " “Referrer-Policy: no-referrer”."
        )
    if host == own_host and scheme == "https":
        return _(
            "Nothing was changed, because the form was sent over HTTPS and the site took it for"
            " plain HTTP. If you run the site, set CASSINO_PROXIES, and have the proxy set"
            " X-Forwarded-Proto."
        )
    if host == own_host:
        return _(
            "Nothing was changed, because the form came from a plain HTTP page and the site took"
            " it for HTTPS. Open the site with https://. If you run it, check the proxy’s"
            " X-Forwarded-Proto."
        )
    if host.rpartition(":")[0] == own_host:
        return _(
            "Nothing was changed, because the form came from another port than the site was told"
            " of. If you run the site, have the proxy keep the port in the Host header: in nginx,"
            " use $http_host and not $host."
        )
    return _(
        "Nothing was changed, because the form came from another address than this site’s."
        " If you run the site behind a proxy, have it pass on the browser’s Host header."
    )
