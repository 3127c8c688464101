"""What a player does at the table."""

from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from game import services
from game.engine.selections import NOTHING
from game.models import Seat
from game.pages.table.forms import MoveForm, PlyForm, TurnForm
from game.pages.table.house_rule_tips import HouseRuleTip
from game.pages.table.presenters.table import Remark, hint_remark
from game.pages.table.views.table import render_table, table_action, table_after
from game.sittings import Sitting
from game.web import rate_limits
from game.web.access import seat_or_404
from game.web.forms import first_error
from game.web.visitors import Request


@table_action
def move(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    try:
        return _play(request, sitting, seat)
    except services.Stale:
        return _answer_late_move(request, *seat_or_404(request, sitting.match.id))


@table_action
def hint(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    ply = _ply(request, sitting)
    services.check_turn(sitting, seat, ply)
    try:
        rate_limits.spend(request, rate_limits.HINTS)
        sitting, given = services.give_hint(sitting=sitting, seat=seat, ply=ply)
    except services.Refused as refusal:
        return render_table(request, sitting, seat, Remark(NOTHING, str(refusal)), refusal.status)
    return render_table(request, sitting, seat, hint_remark(given))


@table_action
def undo(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    if not sitting.match.allows_undo:
        raise services.Refused(_("Moves can’t be undone at this table."))
    sitting = services.undo_move(sitting=sitting, seat=seat, ply=_ply(request, sitting))
    if not request.htmx:
        return redirect(sitting.match)
    undone = Remark(NOTHING, _("You are back at your last choice."), is_undo=True)
    return render_table(request, sitting, seat, undone)


@table_action
def computer(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    ply, mover = _ply(request, sitting), sitting.mover
    if mover and mover.level == "expert" and ply == sitting.ply:
        rate_limits.spend(request, rate_limits.EXPERT_MOVES)
    return table_after(request, services.play_computer(sitting=sitting, ply=ply), seat)


@table_action
def next_round(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    sitting = services.start_next_round(sitting=sitting, seat=seat, ply=_ply(request, sitting))
    return table_after(request, sitting, seat)


def _play(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    ply = _ply(request, sitting)
    services.check_turn(sitting, seat, ply)
    form = MoveForm(request.POST, outlook=sitting.replay.view())
    if not form.is_valid():
        tip = HouseRuleTip(request, form.outlook, form.selection, form.cleaned_data.get("action"))
        remark = Remark(form.selection, first_error(form), tip=tip.text)
        response = render_table(request, sitting, seat, remark, HTTPStatus.UNPROCESSABLE_ENTITY)
        return tip.remember(response, for_good=True)
    sitting = services.play_move(sitting=sitting, seat=seat, move=form.move, ply=ply)
    return table_after(request, sitting, seat)


def _ply(request: Request, sitting: Sitting) -> int:
    """The ply that the form answers, unless a move has been undone since it was drawn."""
    form = TurnForm(request.POST)
    if not form.is_valid() or (form.cleaned_data["undos"] or 0) != sitting.undos:
        raise services.Stale
    return int(form.cleaned_data["ply"])


def _answer_late_move(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    """A move that was sent twice needs no remark. Any other was not played, and is told so."""
    turn = PlyForm(request.POST)
    played = sitting.move_at(turn.cleaned_data["ply"]) if turn.is_valid() else None
    if played and MoveForm(request.POST, outlook=sitting.replay.view()).names(played):
        return table_after(request, sitting, seat)
    remark = Remark(NOTHING, _("That move was not played, because the table had changed."))
    return render_table(request, sitting, seat, remark)
