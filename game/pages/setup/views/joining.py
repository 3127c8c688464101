"""Filling the open seats of a shared table."""

from http import HTTPStatus
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from game import services
from game.models import Seat
from game.pages.setup.forms import JoinForm, LevelForm
from game.pages.table.presenters.waiting import waiting_table_for
from game.pages.table.views.table import table_action, table_after
from game.players import Player
from game.sittings import Sitting
from game.web.access import sitting_or_404
from game.web.forms import first_error, page_with_a_form, posted, render_form
from game.web.visitors import Request


@page_with_a_form
@never_cache
def join(request: Request, match_id: UUID) -> HttpResponse:
    """The invitation. Looking at it takes no seat."""
    sitting, player = sitting_or_404(match_id), request.visitor.player
    # Only a table that was opened for other people has a limit on waiting, or an invitation.
    if sitting.match.idle_limit is None and not sitting.seat_of(player):
        raise Http404
    current = _current_table(sitting, player)
    if own := current.seat_of(player):
        if own.is_reserved and request.method == "POST" and current is sitting:
            _sit_down(request, sitting)
        return redirect(current.match)
    if sitting.match.seating and not sitting.open_seats:
        return redirect(sitting.match)
    if current is not sitting:
        return redirect("join", current.match.id)
    if not sitting.open_seats:
        context = {
            "match": sitting.match,
            "reason": services.why_closed(sitting),
            "has_users": any(seat.user_id for seat in sitting.seats),
        }
        return render(request, "setup/closed.html", context, status=HTTPStatus.CONFLICT)

    form = JoinForm(posted(request), player=player)
    if form.is_valid():
        preferred = form.cleaned_data["seat"]
        services.join_match(sitting=sitting, entry=form.entry(player), preferred=preferred)
        return redirect(sitting.match)
    return render_form(request, "setup/join.html", form, waiting=waiting_table_for(sitting))


@table_action
def fill(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    form = LevelForm(request.POST)
    if not form.is_valid():
        raise services.Refused(first_error(form))
    level = form.cleaned_data["level"]
    sitting = services.fill_with_computer(sitting=sitting, seat=seat, level=level)
    return table_after(request, sitting, seat)


def _sit_down(request: Request, sitting: Sitting) -> None:
    form = JoinForm(request.POST)
    if not form.is_valid():
        raise services.Refused(first_error(form))
    services.join_match(sitting=sitting, entry=form.entry(request.visitor.player))


def _current_table(sitting: Sitting, player: Player) -> Sitting:
    """An old invitation leads its own players on through their rematches, and strangers nowhere."""
    current = sitting
    while sitting.match.rematch_id and (sitting.seat_of(player) or not sitting.rounds):
        sitting = Sitting.load(sitting.match.rematch_id)
        if sitting.open_seats or (sitting.seat_of(player) and sitting.rounds):
            current = sitting
    return current
