"""Leaving a shared table, for now or for good."""

from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from game.engine.selections import NOTHING
from game.match_state import MatchState
from game.models import Seat
from game.pages.setup.forms import SeatForm
from game.pages.setup.presenters import cost_of_leaving
from game.pages.table.presenters.table import Remark
from game.pages.table.views.table import render_table, table_action, table_after
from game.services.errors import Stale
from game.services.matches import resigning
from game.services.matches.results import stakes_of_leaving
from game.web.access import room_known_to, seated, state_or_404
from game.web.damage import is_match_damaged
from game.web.forms import page_with_a_form
from game.web.visitors import Request


@require_safe
@seated
def leave(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    template = "setup/_leave_form.html" if request.htmx else "setup/leave.html"
    context = {"match": state.match, "seat": seat, "cost": cost_of_leaving(state, seat, seat)}
    return render(request, template, context)


@require_safe
@seated
def end(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    """Asks whether to time out the player who is holding the table up."""
    absentee = state.absentee(seat)
    cost = cost_of_leaving(state, absentee, seat) if absentee else None
    template = "setup/_end_form.html" if request.htmx else "setup/end.html"
    return render(request, template, {"match": state.match, "absentee": absentee, "cost": cost})


@page_with_a_form
@seated
def drop(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    """Takes an unwanted match off the visitor's list. Other people's tables are left instead."""
    match = state.match
    # The result shows what became of the rating.
    after = match if match.is_rated else "matches"
    if match.is_over:
        return redirect(after)
    is_damaged = is_match_damaged(match.id)
    if match.is_shared and not is_damaged:
        return redirect("leave", match.id)
    if request.method != "POST":
        cost = None if is_damaged else cost_of_leaving(state, seat, seat)
        return render(request, "setup/drop.html", {"match": match, "cost": cost})
    if not is_damaged and _has_become_a_loss(request, state, seat):
        return redirect("drop", match.id)
    with suppress(Stale):
        if is_damaged:
            resigning.close_match(state=state)
        else:
            resigning.drop_match(state=state, seat=seat)
    return redirect("matches" if is_damaged else after)


@require_POST
def withdraw(request: Request, match_id: UUID) -> HttpResponse:
    state = state_or_404(match_id)
    if seat := state.seat_of(request.visitor.player):
        try:
            resigning.withdraw(state=state, seat=seat)
        except Stale:
            return redirect(state.match)
    # Another tab finds the seat already given up, and goes home too.
    elif not (state.open_seats or state.match.room_id):
        raise Http404
    if state.match.challenged_id:
        return redirect("friends")
    return redirect(room_known_to(request, state.match) or "home")


@table_action
def resign(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    named = _seat_named(request, state, seat)
    if named != seat and state.mover and state.absentee(seat) != named:
        return _not_away(request, state, seat)
    if named == seat and _has_become_a_loss(request, state, seat):
        return redirect("leave", state.match.id)
    state = resigning.resign(state=state, seat=named, by=seat)
    return table_after(request, state, seat)


@table_action
def stand_in(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    named = _seat_named(request, state, seat)
    state = resigning.set_stand_in(state=state, seat=named, by=seat, is_wanted=True)
    return table_after(request, state, seat)


@table_action
def take_back(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    state = resigning.set_stand_in(state=state, seat=seat, by=seat, is_wanted=False)
    return table_after(request, state, seat)


def _has_become_a_loss(request: Request, state: MatchState, seat: Seat) -> bool:
    """If the question promised no loss and play has gone on since, it must be asked again."""
    was_free = "is_free" in request.POST and not state.match.is_over
    if not (was_free and stakes_of_leaving(state, seat).is_loss):
        return False
    messages.warning(request, _("Play has gone on since you were asked, so nothing was done."))
    return True


def _not_away(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    remark = Remark(
        NOTHING, _("That player is not holding the table up now, so the match goes on.")
    )
    return render_table(request, state, seat, remark)


def _seat_named(request: Request, state: MatchState, own: Seat) -> Seat:
    form = SeatForm(request.POST)
    if not form.is_valid() or (form.cleaned_data["seat"] or 0) >= len(state.seats):
        raise Stale
    number = form.cleaned_data["seat"]
    return own if number is None else state.seats[number]
