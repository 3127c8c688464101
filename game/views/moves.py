"""What a player does at the table."""

from http import HTTPStatus

from django.http import HttpResponse

from game import limits, services
from game.engine import IllegalMove
from game.engine.selections import NOTHING, move_from
from game.forms import first_error
from game.forms.table import MoveForm, PlyForm
from game.models import Seat
from game.presenters.table import Remark, hint_remark
from game.sittings import Sitting
from game.views.table import render_table, table_action, table_after
from game.visitors import Request


@table_action
def move(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    ply = _ply(request)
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


@table_action
def hint(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    ply = _ply(request)
    services.check_turn(sitting, seat, ply)
    try:
        limits.spend(request, limits.HINTS)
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


def _refused(request: Request, sitting: Sitting, seat: Seat, remark: Remark) -> HttpResponse:
    return render_table(request, sitting, seat, remark, status=HTTPStatus.UNPROCESSABLE_ENTITY)
