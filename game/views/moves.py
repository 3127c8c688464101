"""What a player does at the table."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from game import services
from game.engine import IllegalMove
from game.engine.selections import move_from
from game.forms import MoveForm, PlyForm, first_error
from game.models import Seat
from game.presenters.table import Remark, hint_remark
from game.sittings import Sitting
from game.views.access import seated
from game.views.table import render_table
from game.visitors import Request


def table_after(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    return render_table(request, sitting, seat) if request.htmx else redirect(sitting.match)


def at_a_ply(
    view: Callable[[Request, Sitting, Seat, int], HttpResponse],
) -> Callable[..., HttpResponse]:
    """A POST that answers one ply. If play has moved on, it just gets the current table."""

    @require_POST
    @seated
    @wraps(view)
    def once(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
        form = PlyForm(request.POST)
        try:
            if not form.is_valid():
                raise services.Stale
            return view(request, sitting, seat, form.cleaned_data["ply"])
        except services.Stale:
            return table_after(request, Sitting.load(sitting.match.id), seat)

    return once


@at_a_ply
def move(request: Request, sitting: Sitting, seat: Seat, ply: int) -> HttpResponse:
    services.check_turn(sitting, seat, ply)
    form = MoveForm(request.POST)
    if not form.is_valid():
        return _refused(request, sitting, seat, Remark(form.selection, first_error(form)))
    try:
        chosen = move_from(sitting.replay.view(), form.selection, *form.cleaned_data["action"])
    except IllegalMove as refusal:
        return _refused(request, sitting, seat, Remark(form.selection, refusal.message))
    sitting = services.play_move(sitting=sitting, seat=seat, move=chosen, ply=ply)
    return table_after(request, sitting, seat)


@at_a_ply
def hint(request: Request, sitting: Sitting, seat: Seat, ply: int) -> HttpResponse:
    sitting, given = services.give_hint(sitting=sitting, seat=seat, ply=ply)
    return render_table(request, sitting, seat, hint_remark(given))


@at_a_ply
def computer(request: Request, sitting: Sitting, seat: Seat, ply: int) -> HttpResponse:
    return table_after(request, services.play_computer(sitting=sitting, ply=ply), seat)


@at_a_ply
def next_round(request: Request, sitting: Sitting, seat: Seat, ply: int) -> HttpResponse:
    return table_after(
        request, services.start_next_round(sitting=sitting, seat=seat, ply=ply), seat
    )


def _refused(request: Request, sitting: Sitting, seat: Seat, remark: Remark) -> HttpResponse:
    return render_table(request, sitting, seat, remark, status=HTTPStatus.UNPROCESSABLE_ENTITY)
