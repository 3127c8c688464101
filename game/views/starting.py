"""The home page, and the ways to a new match."""

from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game import mina, services
from game.forms import EntryForm, PlayForm
from game.models import Seat
from game.presenters.summaries import summary_of
from game.sittings import Sitting
from game.views.access import seated
from game.visitors import Request

RESUMABLE_SHOWN = 4


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def home(request: Request) -> HttpResponse:
    player = request.visitor.player
    form = PlayForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        setup = services.Setup(levels=(form.cleaned_data["level"] or mina.DEFAULT_LEVEL,))
        return redirect(services.start_match(entry=form.entry(player), setup=setup))

    seats = Seat.objects.held_by(player).to_resume()[:RESUMABLE_SHOWN]
    context = {"form": form, "resumable": [summary_of(seat) for seat in seats]}
    return render(request, "game/home.html", context, status=status_of(form))


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def restart(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    form = EntryForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        entry = form.entry(request.visitor.player)
        return redirect(services.restart_match(sitting=sitting, seat=seat, entry=entry))
    context = {"form": form, "match": sitting.match}
    return render(request, "game/restart.html", context, status=status_of(form))


def status_of(form: EntryForm) -> HTTPStatus:
    return HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
