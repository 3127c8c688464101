"""Onlookers, and whether a private table has them."""

from http import HTTPStatus
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.match_state import MatchState
from game.models import Seat
from game.pages.table.presenters.onlooking import watched_table_of
from game.pages.table.views.table import is_unchanged
from game.services.matches.sharing import allow_onlookers
from game.web.access import room_known_to, seated, state_or_404
from game.web.decorators import held_poll
from game.web.forms import page_with_a_form
from game.web.visitors import Request


@require_safe
@never_cache
def watch(request: Request, match_id: UUID) -> HttpResponse:
    return _render(request, match_id, "table/watch.html")


@held_poll
@require_safe
@never_cache
def poll(request: Request, match_id: UUID) -> HttpResponse:
    if is_unchanged(request, match_id, keeps_present=True):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return _render(request, match_id, "table/_watched.html")


@page_with_a_form
@seated
def onlookers(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        is_allowed = "allowed" in request.POST
        state = allow_onlookers(state=state, seat=seat, is_allowed=is_allowed)
        if not request.htmx:
            return redirect("onlookers", state.match.id)
    template = "table/_onlookers.html" if request.htmx else "table/onlookers.html"
    return render(request, template, {"match": state.match, "seat": seat})


def _render(request: Request, match_id: UUID, template: str) -> HttpResponse:
    state = state_or_404(match_id)
    match = state.match
    if not match.can_be_watched:
        raise Http404
    context = {
        "match": match,
        "table": watched_table_of(state) if state.rounds else None,
        "room": room_known_to(request, match),
    }
    return render(request, template, context)
