"""Looking back at a match: its replay, its record and its shuffle."""

from uuid import UUID

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.match_state import MatchState
from game.models import OVER, Seat
from game.pages.replay.presenters.grades import Grading
from game.pages.replay.presenters.luck import luck_of
from game.pages.replay.presenters.scoring import scoring_of
from game.pages.replay.presenters.table import ReplayPosition, sheets_of, steps_of, table_at
from game.pages.table.forms import PlyForm
from game.records import record_of
from game.services.matches.sharing import check_revealed, share_replay
from game.web.access import onlooker_or_404, seated
from game.web.decorators import slow
from game.web.forms import page_with_a_form
from game.web.visitors import Request

MATCHES_COUNTED = 200


@require_safe
@never_cache
def replay(request: Request, match_id: UUID, ply: int = 0, is_deal: bool = False) -> HttpResponse:
    state, seat = _finished_or_404(request, match_id)
    step = ReplayPosition(match_id, ply, is_deal)
    if step not in steps_of(state):
        raise Http404
    hands_open = state.match.can_open_hands and request.GET.get("hands") == "open"
    query = "?hands=open" if hands_open else ""

    # The slider is a form, which can't put its number in the path.
    slider = PlyForm(request.GET)
    if slider.is_valid():
        step = ReplayPosition(match_id, min(slider.cleaned_data["ply"], state.ply))
        if not request.htmx:
            return redirect(step.url + query)

    context = {
        "match": state.match,
        "seat": seat,
        "table": table_at(state, step, seat, hands_open=hands_open),
        "grading": Grading(state, seat, step) if seat else None,
        "query": query,
    }
    return render(request, "replay/_table.html" if request.htmx else "replay/replay.html", context)


@slow
@require_safe
@never_cache
def scores(request: Request, match_id: UUID) -> HttpResponse:
    state, seat = _finished_or_404(request, match_id)
    context = {"match": state.match, "sheets": sheets_of(state, seat)}
    return render(request, "replay/_scores.html" if request.htmx else "replay/scores.html", context)


@page_with_a_form
@seated
def share(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        state = share_replay(state=state, is_public="public" in request.POST)
        if not request.htmx:
            return redirect("share", state.match.id)
    template = "replay/_share.html" if request.htmx else "replay/share.html"
    return render(request, template, {"match": state.match})


@slow
@require_safe
@never_cache
def record(request: Request, match_id: UUID) -> HttpResponse:
    match = _finished_or_404(request, match_id)[0].match
    check_revealed(match)
    return JsonResponse(
        record_of(match),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": f'attachment; filename="cassino-{match.id.hex[:8]}.json"'},
    )


@slow
@require_safe
@never_cache
def fair_deal(request: Request, match_id: UUID) -> HttpResponse:
    state, seat = onlooker_or_404(request, match_id)
    context: dict[str, object] = {
        "match": state.match,
        "seat": seat,
        "seats": state.seats,
        "undos": state.undos,
        "scoring": scoring_of(state.match.rules),
    }
    if seat:
        own = Seat.objects.of(request.visitor.player).filter(match__status__in=OVER)
        recent = own.for_listing().order_by("-match__ended_at")[:MATCHES_COUNTED]
        context["lucks"] = {
            _("This match"): luck_of([seat] if state.match.is_over else []),
            _("Your recent matches"): luck_of(recent),
        }
    return render(request, "replay/fair_deal.html", context)


def _finished_or_404(request: Request, match_id: UUID) -> tuple[MatchState, Seat | None]:
    state, seat = onlooker_or_404(request, match_id)
    if not state.match.is_over:
        raise Http404
    return state, seat
