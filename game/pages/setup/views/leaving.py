"""Leaving a shared table, for now or for good."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from game import services
from game.models import Seat
from game.pages.setup.forms import SeatForm
from game.pages.table.views.table import table_action, table_after
from game.sittings import Sitting
from game.web.access import seated, sitting_or_404
from game.web.visitors import Request


@require_safe
@seated
def leave(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    template = "setup/_leave_form.html" if request.htmx else "setup/leave.html"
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
