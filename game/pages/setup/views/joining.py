"""Filling the open seats of a shared table."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from game import services
from game.models import Seat
from game.pages.setup.forms import JoinForm, LevelForm
from game.pages.table.presenters.waiting import waiting_table_for
from game.pages.table.views.table import table_action, table_after
from game.sittings import Sitting
from game.web.access import sitting_or_404
from game.web.forms import first_error, page_with_a_form, posted, render_form
from game.web.visitors import Request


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
    return render_form(request, "setup/join.html", form, waiting=waiting_table_for(sitting))


@table_action
def fill(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    form = LevelForm(request.POST)
    if not form.is_valid():
        raise services.Refused(first_error(form))
    level = form.cleaned_data["level"]
    sitting = services.fill_with_computer(sitting=sitting, seat=seat, level=level)
    return table_after(request, sitting, seat)
