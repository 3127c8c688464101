"""Filling the open seats of a shared table."""

from http import HTTPStatus
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from game.match_state import MatchState
from game.models import Seat
from game.pages.setup.forms import JoinForm, LevelForm, last_name_of
from game.pages.table.presenters.waiting import waiting_table_for
from game.pages.table.views.table import table_action, table_after
from game.players import Player
from game.services.errors import Refused
from game.services.matches.joining import fill_with_computer, join_match, why_closed
from game.web.access import state_or_404
from game.web.forms import first_error, page_with_a_form, posted, render_form
from game.web.visitors import Request


@page_with_a_form
@never_cache
def join(request: Request, match_id: UUID) -> HttpResponse:
    """The invitation. Looking at it takes no seat."""
    state, player = state_or_404(match_id), request.visitor.player
    # Only a table that was opened for other people has a limit on waiting, or an invitation.
    if state.match.idle_limit is None and not state.seat_of(player):
        raise Http404
    current = _current_table(state, player)
    if own := current.seat_of(player):
        if own.is_reserved and request.method == "POST" and current is state:
            _sit_down(request, state)
        return redirect(current.match)
    if state.match.seating_number and not state.open_seats:
        return redirect(state.match)
    if current is not state:
        return redirect("join", current.match.id)
    if not state.open_seats:
        context = {
            "match": state.match,
            "reason": why_closed(state),
            "has_users": any(seat.user_id for seat in state.seats),
        }
        return render(request, "setup/closed.html", context, status=HTTPStatus.CONFLICT)

    asked = state.match.challenged
    if asked and not asked.is_held_by(player) and request.method != "POST":
        return render(
            request, "setup/challenge_to_another.html", {"waiting": waiting_table_for(state)}
        )

    form = JoinForm(posted(request), player=player, initial={"name": last_name_of(player)})
    if form.is_valid():
        preferred = form.cleaned_data["seat"]
        join_match(state=state, entry=form.entry(player), preferred=preferred)
        return redirect(state.match)
    return render_form(request, "setup/join.html", form, waiting=waiting_table_for(state))


@table_action
def fill(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    form = LevelForm(request.POST)
    if not form.is_valid():
        raise Refused(first_error(form))
    level = form.cleaned_data["level"]
    state = fill_with_computer(state=state, seat=seat, level=level)
    return table_after(request, state, seat)


def _sit_down(request: Request, state: MatchState) -> None:
    form = JoinForm(request.POST)
    if not form.is_valid():
        raise Refused(first_error(form))
    join_match(state=state, entry=form.entry(request.visitor.player))


def _current_table(state: MatchState, player: Player) -> MatchState:
    """An old invitation leads its own players on through their rematches, and strangers nowhere."""
    current = state
    while state.match.rematch_id and (state.seat_of(player) or not state.rounds):
        state = MatchState.load(state.match.rematch_id)
        if state.open_seats or (state.seat_of(player) and state.rounds):
            current = state
    return current
