"""What a player does at the table."""

from http import HTTPStatus

from django.http import HttpResponse

from game import services
from game.engine.selections import NOTHING
from game.models import Seat
from game.pages.table.forms import MoveForm, PlyForm
from game.pages.table.presenters.table import Remark, hint_remark
from game.pages.table.views.table import render_table, table_action, table_after
from game.sittings import Sitting
from game.web import rate_limits
from game.web.forms import first_error
from game.web.visitors import Request


@table_action
def move(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    ply = _ply(request)
    services.check_turn(sitting, seat, ply)
    form = MoveForm(request.POST, outlook=sitting.replay.view())
    if not form.is_valid():
        remark = Remark(form.selection, first_error(form))
        return render_table(request, sitting, seat, remark, HTTPStatus.UNPROCESSABLE_ENTITY)
    sitting = services.play_move(sitting=sitting, seat=seat, move=form.move, ply=ply)
    return table_after(request, sitting, seat)


@table_action
def hint(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    ply = _ply(request)
    services.check_turn(sitting, seat, ply)
    try:
        rate_limits.spend(request, rate_limits.HINTS)
        sitting, given = services.give_hint(sitting=sitting, seat=seat, ply=ply)
    except services.Refused as refusal:
        return render_table(request, sitting, seat, Remark(NOTHING, str(refusal)), refusal.status)
    return render_table(request, sitting, seat, hint_remark(given))


@table_action
def computer(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    return table_after(request, services.play_computer(sitting=sitting, ply=_ply(request)), seat)


@table_action
def next_round(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    sitting = services.start_next_round(sitting=sitting, seat=seat, ply=_ply(request))
    return table_after(request, sitting, seat)


def _ply(request: Request) -> int:
    """The ply that the form answers."""
    form = PlyForm(request.POST)
    if not form.is_valid():
        raise services.Stale
    return int(form.cleaned_data["ply"])
