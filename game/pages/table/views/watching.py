"""Onlookers, and whether a private table has them."""

from http import HTTPStatus
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import services
from game.models import Seat
from game.pages.table.presenters.onlooking import watched_table_of
from game.pages.table.views.table import is_unchanged
from game.sittings import Sitting
from game.web.access import room_known_to, seated, sitting_or_404
from game.web.forms import page_with_a_form
from game.web.visitors import Request


@require_safe
@never_cache
def watch(request: Request, match_id: UUID) -> HttpResponse:
    return _render(request, match_id, "table/watch.html")


@require_safe
@never_cache
def poll(request: Request, match_id: UUID) -> HttpResponse:
    if is_unchanged(request, match_id, keeps_present=True):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return _render(request, match_id, "table/_watched.html")


@page_with_a_form
@seated
def onlookers(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        is_allowed = "allowed" in request.POST
        sitting = services.allow_onlookers(sitting=sitting, seat=seat, is_allowed=is_allowed)
        if not request.htmx:
            return redirect("onlookers", sitting.match.id)
    template = "table/_onlookers.html" if request.htmx else "table/onlookers.html"
    return render(request, template, {"match": sitting.match, "seat": seat})


def _render(request: Request, match_id: UUID, template: str) -> HttpResponse:
    sitting = sitting_or_404(match_id)
    match = sitting.match
    if not match.can_be_watched:
        raise Http404
    context = {
        "match": match,
        "table": watched_table_of(sitting) if sitting.rounds else None,
        "room": room_known_to(request, match),
    }
    return render(request, template, context)
