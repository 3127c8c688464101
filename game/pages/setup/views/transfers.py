"""Moving a guest to another browser."""

from contextlib import suppress
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.match_state import MatchState
from game.models import Member, Seat
from game.pages.setup.forms import SeatForm, last_name_of
from game.players import Player, is_unclaimed
from game.services import reissuing, transfers
from game.services.errors import Stale
from game.web.access import seated
from game.web.cookies import read_cookie, write_cookie
from game.web.decorators import slow
from game.web.forms import page_with_a_form
from game.web.lesson_progress import mark_done, progress_of
from game.web.visitors import PREFERENCES_COOKIE, Request


@require_safe
@never_cache
def own_link(request: Request) -> HttpResponse:
    return render(request, "setup/other_browser.html", {"own": _own_link(request)})


@page_with_a_form
@seated
def other_browser(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    """A guest's own link and, for a host, the seats that they may reissue or have reissued."""
    match, form = state.match, SeatForm(request.POST)
    if request.method == "POST":
        number = form.cleaned_data["seat"] if form.is_valid() else None
        if number is not None and number < len(state.seats):
            with suppress(Stale):
                reissuing.reissue_seat(state=state, seat=state.seats[number], by=seat)
        return redirect("other-browser", match.id)

    hosted = state.seats if reissuing.is_host(match, seat) else []
    context = {
        "match": match,
        "own": _own_link(request),
        "reissued": [
            (one, link_for(request, one.guest)) for one in hosted if is_unclaimed(one.guest)
        ],
        "reissuable": [one for one in hosted if reissuing.may_reissue(state, one, seat)],
    }
    return render(request, "setup/other_browser.html", context)


@slow
@page_with_a_form
@never_cache
def move_here(request: Request, token: str) -> HttpResponse:
    """Looking at the link spends nothing, since a chat app fetches it for a preview."""
    transfer, player = transfers.transfer_for(token), request.visitor.player
    guest, is_misplaced = (
        Player(guest=transfer.guest),
        transfers.is_for_someone_else(transfer, player),
    )
    if request.method != "POST" or is_misplaced:
        context = {"name": last_name_of(guest), "is_misplaced": is_misplaced}
        return render(request, "setup/move_here.html", context)

    table = Seat.objects.of(guest).to_resume().first()
    member = Member.objects.of(guest).current().in_rooms().order_by("-seen_at").first()
    transfers.use_link(transfer=transfer, player=player)
    response = redirect(table.match if table else member.room if member else "home")
    for slug in transfer.lessons:
        mark_done(request, slug)
    if player.guest and transfer.preferences:
        write_cookie(
            response,
            PREFERENCES_COOKIE,
            transfer.preferences | read_cookie(request, PREFERENCES_COOKIE),
        )
    return response


def link_for(request: Request, guest: str, **kept: Any) -> str:
    token = transfers.link_token(guest=guest, **kept)
    return request.build_absolute_uri(reverse("move-here", args=[token]))


def _own_link(request: Request) -> str:
    player, lessons = request.visitor.player, progress_of(request)
    if player.user_id or not (lessons or transfers.has_anything(player)):
        return ""
    preferences = read_cookie(request, PREFERENCES_COOKIE)
    return link_for(request, player.guest, lessons=lessons, preferences=preferences)
