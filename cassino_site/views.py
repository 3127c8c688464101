"""Addresses that machines read, and the page for a request that can't be read."""

import json
from http import HTTPStatus
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.conf import settings
from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import DisallowedHost
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import requires_csrf_token
from django.views.decorators.http import require_safe

from game.models import Match, Move, Round, Seat

FELT = "#12382c"


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """Reads a row at the ends of the tables that play needs, which costs the same at any size."""
    ends = [
        Match.objects.order_by(),
        Match.objects.order_by("-created_at"),
        *(model._default_manager.order_by("-pk") for model in (Match, Seat, Round, Move)),
    ]
    try:
        ZoneInfo.no_cache(settings.TIME_ZONE)
        with connection.cursor() as cursor:
            for rows in ends:
                cursor.execute(*rows[:1].query.sql_with_params())
    except ZoneInfoNotFoundError:
        return HttpResponse("There is no time-zone data.\n", "text/plain", status=503)
    except DatabaseError:
        return HttpResponse("The database can't be read.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icons/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    return JsonResponse(
        {
            "name": settings.SITE_NAME,
            "description": _("The card game of captures, builds and sweeps."),
            "lang": get_language(),
            "start_url": reverse("home"),
            "scope": reverse("home"),
            "display": "standalone",
            "background_color": FELT,
            "theme_color": FELT,
            "icons": icons,
        },
        content_type="application/manifest+json",
    )


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker covers only the addresses under its own, so this starts the static one from here."""
    site = {
        "name": settings.SITE_NAME,
        "icon": static("icons/icon-192.png"),
        "offline": render_to_string("offline.html"),
    }
    script = json.dumps(static("js/site/service_worker.js"))
    source = f"self.site = {json.dumps(site)};\nimportScripts({script});\n"
    return HttpResponse(source, "text/javascript")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("icons/icon-192.png"))


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """It forbids nothing. A crawler must fetch a private page to learn not to list its address."""
    sitemap = request.build_absolute_uri(reverse("sitemap"))
    return HttpResponse(f"User-agent: *\nAllow: /\n\nSitemap: {sitemap}\n", "text/plain")


@requires_csrf_token
def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    context = {"cause": _cause(exception)}
    return render(request, "400.html", context, status=HTTPStatus.BAD_REQUEST)


def _cause(error: Exception) -> str:
    """In the site's own words, since the exception's may quote the request."""
    match error:
        case DisallowedHost():
            return _(
                "This site doesn’t answer to that host name."
                " If you run the site, add the name to ALLOWED_HOSTS."
            )
        case SessionInterrupted():
            return _("You signed in or out in another tab while it was on its way.")
        case _:
            return _("Something in its address or its form is not what this site’s pages send.")
