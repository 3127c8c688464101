"""People coming to a shared table, and leaving it."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game import services
from game.forms import first_error, posted
from game.forms.entering import JoinForm, LevelForm
from game.forms.table import SeatForm
from game.models import Seat
from game.presenters.lobby import lobby_for
from game.sittings import Sitting
from game.views.access import seated, sitting_or_404
from game.views.starting import page_with_a_form, render_form
from game.views.table import table_action, table_after
from game.visitors import Request


@page_with_a_form
@never_cache
def join(request: Request, match_id: UUID) -> HttpResponse:
    """The invitation. Looking at it takes no seat."""
    sitting, player = sitting_or_404(match_id), request.visitor.player
    if sitting.seat_of(player):
        return redirect(sitting.match)
    if not sitting.match.is_shared:
        raise Http404

    form = JoinForm(posted(request))
    if form.is_valid():
        preferred = form.cleaned_data["seat"]
        services.join_match(sitting=sitting, entry=form.entry(player), preferred=preferred)
        return redirect(sitting.match)
    if not sitting.open_seats:
        raise services.Refused("Every seat at this table is taken, or the table has closed.")
    return render_form(request, "game/join.html", form, lobby=lobby_for(sitting))


@table_action
def fill(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    form = LevelForm(request.POST)
    if not form.is_valid():
        raise services.Refused(first_error(form))
    level = form.cleaned_data["level"]
    sitting = services.fill_with_computer(sitting=sitting, seat=seat, level=level)
    return table_after(request, sitting, seat)


@require_safe
@seated
def leave(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    template = "game/_leave_form.html" if request.htmx else "game/leave.html"
    context = {"match": sitting.match, "seat": seat, "absentee": sitting.absentee(seat)}
    return render(request, template, context)


@require_POST
def withdraw(request: Request, match_id: UUID) -> HttpResponse:
    sitting = sitting_or_404(match_id)
    if seat := sitting.seat_of(request.visitor.player):
        try:
            services.withdraw(sitting=sitting, seat=seat)
        except services.Stale:
            return redirect(sitting.match)
    # A double click finds the seat already given up, and goes home too.
    elif not sitting.open_seats:
        raise Http404
    return redirect("home")


@table_action
def resign(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    sitting = services.resign(sitting=sitting, seat=_seat_named(request, sitting, seat), by=seat)
    return table_after(request, sitting, seat)


@table_action
def stand_in(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    named = _seat_named(request, sitting, seat)
    sitting = services.set_stand_in(sitting=sitting, seat=named, by=seat, is_wanted=True)
    return table_after(request, sitting, seat)


@table_action
def take_back(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    sitting = services.set_stand_in(sitting=sitting, seat=seat, by=seat, is_wanted=False)
    return table_after(request, sitting, seat)


def _seat_named(request: Request, sitting: Sitting, own: Seat) -> Seat:
    form = SeatForm(request.POST)
    if not form.is_valid() or (form.cleaned_data["seat"] or 0) >= len(sitting.seats):
        raise services.Stale
    number = form.cleaned_data["seat"]
    return own if number is None else sitting.seats[number]
