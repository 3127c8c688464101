"""Showing a table. Nothing here changes a match."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from game.match_state import MatchState
from game.models import Match, Seat, Status
from game.pages.table.coaching import ideas_to_explain
from game.pages.table.forms import SelectionForm
from game.pages.table.house_rule_tips import HouseRuleTip
from game.pages.table.presenters.preview import Preview, preview_of
from game.pages.table.presenters.table import Remark, table_for
from game.pages.table.presenters.waiting import waiting_table_for
from game.pages.table.preview_tokens import read_token
from game.services.alerts.seats import mark_seen
from game.services.errors import Stale
from game.services.rooms.presence import mark_present
from game.web.access import room_known_to, seat_or_404, seated, state_or_404
from game.web.decorators import held_poll
from game.web.forms import first_error
from game.web.visitors import Request


def render_table(
    request: Request,
    state: MatchState,
    seat: Seat,
    remark: Remark | None = None,
    status: int = 200,
    *,
    is_for_mover: bool = False,
) -> HttpResponse:
    """At a shared device, only the answer to the mover's own request can hold their hand."""
    context: dict[str, object] = {"match": state.match, "alert": state.seats[seat.device].alert}
    if state.match.status == Status.LIVE or (state.match.is_over and state.rounds):
        ideas = ideas_to_explain(request, state.match.rules.tradition)
        table = table_for(state, seat, remark, ideas, is_for_mover=is_for_mover)
        partial, context["table"] = "table/_table.html", table
    else:
        partial, context["waiting"] = "table/_waiting.html", waiting_table_for(state, seat)
    template = partial if request.htmx else "table/table.html"
    response = render(request, template, context | {"partial": partial}, status=status)
    response["Vary"] = "HX-Request"
    return response


def table_after(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    return render_table(request, state, seat) if request.htmx else redirect(state.match)


def table_action(
    view: Callable[[Request, MatchState, Seat], HttpResponse],
) -> Callable[..., HttpResponse]:
    """A player's POST. If the table has moved on, the answer is just the table as it is now."""

    @require_POST
    @seated
    @wraps(view)
    def once(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
        try:
            return view(request, state, seat)
        except Stale:
            return table_after(request, *seat_or_404(request, state.match.id))

    return once


@require_safe
@never_cache
def match(request: Request, match_id: UUID) -> HttpResponse:
    state = state_or_404(match_id)
    player, match = request.visitor.player, state.match
    if seat := state.seat_of(player):
        if match.room_id:
            mark_present(room_id=match.room_id, player=player)
        mark_seen(seat=seat)
        return render_table(request, state, seat)
    if not match.is_public and any(seat.former_holder == player.key for seat in state.seats):
        return render(request, "table/moved.html", {"match": match}, status=HTTPStatus.NOT_FOUND)
    # A host may well share the address that their browser shows.
    if state.open_seats:
        return redirect("join", match_id)
    if state.match.is_public:
        return redirect("replay", match_id)
    # The room's host has swapped them to another table, or they have got up from this one.
    if match.seating_number and not state.rounds and (room := room_known_to(request, match)):
        return redirect(room)
    if match.can_be_watched:
        return redirect("watch", match_id)
    raise Http404


@held_poll
@require_safe
@never_cache
def poll(request: Request, match_id: UUID) -> HttpResponse:
    """The table, if it has changed. If not, a private table takes one query and no session."""
    if is_unchanged(request, match_id, keeps_present=True):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    state, seat = seat_or_404(request, match_id)
    # At a shared device, news such as a phrase leaves a hand on the page that is showing it.
    shown = state.match.shown_ply
    is_showing = shown is not None and shown == state.ply and request.GET.get("shown") == str(shown)
    return render_table(request, state, seat, is_for_mover=is_showing)


def is_unchanged(request: Request, match_id: UUID, *, keeps_present: bool) -> bool:
    version, room_id = Match.objects.load_version_and_room(match_id) or (None, None)
    if room_id and keeps_present:
        mark_present(room_id=room_id, player=request.visitor.player, by_poll=True)
    return version is not None and request.GET.get("version") == str(version)


@csrf_exempt
@require_POST
def preview(request: Request) -> HttpResponse:
    """This changes nothing. It is a POST to keep the player's hand out of logged addresses."""
    view, form = read_token(request.POST.get("token", "")), SelectionForm(request.POST)
    if view is None:
        raise Http404
    if form.is_valid():
        tip = HouseRuleTip(request, view, form.selection)
        shown = preview_of(view, form.selection)._replace(tip=tip.text)
        tip.remember_for_this_turn()
    else:
        shown = Preview(first_error(form), "warning")
    context = {"preview": shown, "has_builds": view.rules.in_force.has_builds}
    return render(request, "table/_preview.html", context)
