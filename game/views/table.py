"""Looking at a table. Nothing here changes a match."""

from http import HTTPStatus
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.forms import SelectionForm, first_error
from game.models import Match, Seat
from game.presenters.preview import Preview, preview_of
from game.presenters.table import Remark, table_for
from game.sittings import Sitting
from game.views.access import seat_or_404, seated
from game.visitors import Request


def render_table(
    request: Request, sitting: Sitting, seat: Seat, remark: Remark | None = None, status: int = 200
) -> HttpResponse:
    template = "table/_table.html" if request.htmx else "table/room.html"
    context = {"table": table_for(sitting, seat, remark)}
    response = render(request, template, context, status=status)
    response["Vary"] = "HX-Request"
    return response


@require_safe
@seated
def match(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    return render_table(request, sitting, seat)


@require_safe
@never_cache
def poll(request: Request, match_id: UUID) -> HttpResponse:
    """The table, if it has changed. If not, the answer takes one query and needs no session."""
    version = Match.objects.filter(id=match_id).values_list("version", flat=True)
    if request.GET.get("version", "") in map(str, version):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render_table(request, *seat_or_404(request, match_id))


@require_safe
@seated
def preview(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    if sitting.mover != seat:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    form = SelectionForm(request.GET)
    if form.is_valid():
        shown = preview_of(sitting.replay.view(seat.number), form.selection)
    else:
        shown = Preview(first_error(form), "warning")
    return render(request, "table/_preview.html", {"preview": shown})
