"""Moving a seat to another browser."""

from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from game.match_state import MatchState
from game.models import Seat
from game.pages.setup.forms import SeatForm
from game.services import transfers
from game.services.errors import Stale
from game.services.transfers import may_reissue
from game.web.access import seated, state_or_404
from game.web.forms import page_with_a_form
from game.web.visitors import Request


class SeatLink(NamedTuple):
    seat: Seat
    url: str


@page_with_a_form
@seated
def other_browser(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    """A guest's link to their own seat, and the seats that they may reissue or have reissued."""
    match, form = state.match, SeatForm(request.POST)
    if request.method == "POST":
        named = [
            one
            for one in state.seats
            if form.is_valid() and one.number == form.cleaned_data["seat"]
        ]
        with suppress(Stale):
            for other in named:
                transfers.reissue_seat(state=state, seat=other, by=seat)
        return redirect("other-browser", match.id)

    def link_to(one: Seat) -> SeatLink:
        path = reverse("take-seat", args=[match.id, transfers.link_token(one)])
        return SeatLink(one, request.build_absolute_uri(path))

    context = {
        "match": match,
        "own": link_to(seat) if seat.guest and match.is_shared and not match.is_over else None,
        "reissued": [link_to(one) for one in state.seats if transfers.may_send(state, one, seat)],
        "reissuable": [
            one
            for one in state.seats
            if may_reissue(state, one, seat) and not transfers.is_unclaimed(one)
        ],
    }
    return render(request, "setup/other_browser.html", context)


@page_with_a_form
@never_cache
def take_seat(request: Request, match_id: UUID, token: str) -> HttpResponse:
    """Looking at the link spends nothing, since a chat app fetches it for a preview."""
    state, player = state_or_404(match_id), request.visitor.player
    if not state.match.is_shared:
        raise Http404
    own = state.seat_of(player)
    if own and own.links_used and not transfers.is_fresh(state, token):
        return redirect(state.match)
    seat = transfers.seat_for_token(state, token)
    if request.method == "POST" and not own:
        transfers.move_seat(state=state, token=token, player=player)
        return redirect(state.match)
    return render(request, "setup/take_seat.html", {"match": state.match, "seat": seat, "own": own})
