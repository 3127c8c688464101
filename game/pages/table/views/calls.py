from http import HTTPStatus
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.pages.table.presenters.calls import call_from
from game.pages.table.views.table import is_unchanged
from game.web.access import seat_or_404
from game.web.decorators import held_poll
from game.web.visitors import Request


@held_poll
@require_safe
@never_cache
def poll(request: Request, match_id: UUID) -> HttpResponse:
    is_present = "present" in request.GET
    if is_unchanged(request, match_id, keeps_present=is_present):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    context = {"call": call_from(*seat_or_404(request, match_id)), "is_in_room": is_present}
    return render(request, "table/_call.html", context)
