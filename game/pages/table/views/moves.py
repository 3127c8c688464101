"""What a player does at the table."""

from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from game.engine.selections import NOTHING
from game.match_state import MatchState
from game.models import Seat
from game.pages.table.coaching import mark_note_read
from game.pages.table.forms import MoveForm, PlyForm, TurnForm
from game.pages.table.house_rule_tips import HouseRuleTip
from game.pages.table.presenters.table import Remark, hint_remark
from game.pages.table.views.table import render_table, table_action, table_after
from game.services.errors import Refused, Stale
from game.services.matches.playing import (
    check_turn,
    give_hint,
    play_computer,
    play_move,
    show_cards,
    start_next_round,
    undo_move,
)
from game.web import rate_limits
from game.web.access import seat_or_404
from game.web.forms import first_error
from game.web.visitors import Request


@table_action
def move(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    try:
        return _play(request, state, seat)
    except Stale:
        return _answer_late_move(request, *seat_or_404(request, state.match.id))


@table_action
def show(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    """The answer is no redirect, so that no address holds a hand for Back or a reload to find."""
    show_cards(state=state, seat=state.playing_as(seat), ply=_ply(request, state))
    return render_table(request, state, seat, is_for_mover=True)


@table_action
def hint(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    ply, player = _ply(request, state), state.playing_as(seat)
    check_turn(state, player, ply)
    if state.is_covered_for(seat):
        raise Stale
    try:
        rate_limits.spend(request, rate_limits.HINTS)
        state, given = give_hint(state=state, seat=player, ply=ply)
    except Refused as refusal:
        remark = Remark(NOTHING, str(refusal))
        return render_table(request, state, seat, remark, refusal.status, is_for_mover=True)
    return render_table(request, state, seat, hint_remark(given), is_for_mover=True)


@table_action
def undo(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    if not state.match.allows_undo:
        raise Refused(_("Moves can’t be undone at this table."))
    state = undo_move(state=state, seat=seat, ply=_ply(request, state))
    if not request.htmx:
        return redirect(state.match)
    undone = Remark(NOTHING, _("You are back at your last choice."), is_undo=True)
    return render_table(request, state, seat, undone)


@table_action
def computer(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    ply, mover = _ply(request, state), state.mover
    if mover and mover.level == "expert" and ply == state.ply:
        rate_limits.spend(request, rate_limits.EXPERT_MOVES)
    return table_after(request, play_computer(state=state, ply=ply), seat)


@table_action
def next_round(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    state = start_next_round(state=state, seat=seat, ply=_ply(request, state))
    return table_after(request, state, seat)


def _play(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    ply, player = _ply(request, state), state.playing_as(seat)
    check_turn(state, player, ply)
    form = MoveForm(request.POST, view=state.replay.view())
    if not form.is_valid() and state.is_covered_for(seat):
        # The reason would tell of the hand.
        raise Stale
    if not form.is_valid():
        tip = HouseRuleTip(request, form.view, form.selection, form.cleaned_data.get("action"))
        remark = Remark(form.selection, first_error(form), tip=tip.text)
        tip.remember_for_good()
        status = HTTPStatus.UNPROCESSABLE_ENTITY
        return render_table(request, state, seat, remark, status, is_for_mover=True)
    state = play_move(state=state, seat=player, move=form.move, ply=ply)
    mark_note_read(request, state.match.rules.tradition)
    return table_after(request, state, seat)


def _ply(request: Request, state: MatchState) -> int:
    """The ply that the form answers, unless a move has been undone since it was drawn."""
    form = TurnForm(request.POST)
    if not form.is_valid() or (form.cleaned_data["undos"] or 0) != state.undos:
        raise Stale
    return int(form.cleaned_data["ply"])


def _answer_late_move(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    """A move that was sent twice needs no remark. Any other was not played, and is told so."""
    turn = PlyForm(request.POST)
    played = state.move_at(turn.cleaned_data["ply"]) if turn.is_valid() else None
    if played and MoveForm(request.POST, view=state.replay.view()).names(played):
        return table_after(request, state, seat)
    remark = Remark(NOTHING, _("That move was not played, because the table had changed."))
    return render_table(request, state, seat, remark)
