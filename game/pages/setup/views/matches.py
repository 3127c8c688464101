"""The visitor's own matches."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.models import Seat
from game.pages.setup.presenters import summary_of
from game.web.visitors import Request

PAGE_SIZE = 30


@require_safe
@never_cache
def matches(request: Request) -> HttpResponse:
    seats = Seat.objects.of(request.visitor.player)
    resumable = Paginator(seats.to_resume(), PAGE_SIZE).get_page(request.GET.get("resume"))
    history = Paginator(seats.history(), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "resumable_page": resumable,
        "resumable": [summary_of(seat) for seat in resumable],
        "history_page": history,
        "history": [summary_of(seat) for seat in history],
    }
    return render(request, "setup/matches.html", context)
