"""The home page, and the ways to a new match."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game import services
from game.lessons import BASICS
from game.models import Seat
from game.pages.setup.forms import EntryForm, PlayForm, RematchForm
from game.pages.setup.new_match.forms import NewMatchForm
from game.pages.setup.new_match.memory import recalled, to_remember
from game.pages.setup.new_match.presenters import plan_of, ticket_and_cut
from game.pages.setup.presenters import summary_of
from game.sittings import Sitting
from game.web.access import seated
from game.web.cookies import read_cookie, write_cookie
from game.web.forms import first_error, page_with_a_form, posted, render_form
from game.web.lesson_progress import lessons_done
from game.web.rate_limits import NEW_MATCHES, limited
from game.web.visitors import Request

RESUMABLE_SHOWN = 3
LAST_PLAY, LAST_NEW_MATCH = "last_play", "last_new_match"


@page_with_a_form
@never_cache
@limited(NEW_MATCHES)
def home(request: Request) -> HttpResponse:
    player = request.visitor.player
    form = PlayForm(posted(request), initial=read_cookie(request, LAST_PLAY))
    if form.is_valid():
        response = redirect(services.start_match(entry=form.entry(player), setup=form.setup))
        write_cookie(response, LAST_PLAY, {"level": form.cleaned_data["level"]})
        return response

    seats = Seat.objects.held_by(player)
    resumable = [summary_of(seat) for seat in seats.to_resume()[:RESUMABLE_SHOWN]]
    has_matches = bool(resumable) or seats.exists()
    is_newcomer = not has_matches and len(lessons_done(request)) < BASICS
    return render_form(
        request,
        "setup/home.html",
        form,
        resumable=resumable,
        has_matches=has_matches,
        is_newcomer=is_newcomer,
    )


@page_with_a_form
@never_cache
@limited(NEW_MATCHES)
def new_match(request: Request) -> HttpResponse:
    player = request.visitor.player
    if request.method == "POST":
        form = NewMatchForm(request.POST, player=player)
        if form.is_valid():
            entry = form.entry(player)
            response = redirect(services.start_match(entry=entry, setup=form.setup))
            write_cookie(response, LAST_NEW_MATCH, to_remember(form))
            return response
    else:
        cookie = read_cookie(request, LAST_NEW_MATCH)
        form = recalled(cookie, player=player, with_friend="friend" in request.GET)
    ticket, cut = ticket_and_cut(form)
    form = form.redrawn(cut=cut)
    return render_form(request, "setup/new_match.html", form, plan=plan_of(form), ticket=ticket)


@require_safe
@never_cache
def redraw_new_match(request: Request) -> HttpResponse:
    form = NewMatchForm(request.GET).redrawn()
    return render(request, "setup/_redrawn.html", {"form": form, "plan": plan_of(form)})


@page_with_a_form
@seated
@limited(NEW_MATCHES)
def restart(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    form = EntryForm(posted(request))
    if form.is_valid():
        entry = form.entry(request.visitor.player)
        return redirect(services.restart_match(sitting=sitting, seat=seat, entry=entry))
    template = "setup/_restart_form.html" if request.htmx else "setup/restart.html"
    return render_form(request, template, form, match=sitting.match)


@require_POST
@seated
@limited(NEW_MATCHES)
def rematch(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    form = RematchForm(request.POST)
    if not form.is_valid():
        raise services.Refused(first_error(form))
    entry, level = form.entry(request.visitor.player), form.cleaned_data["level"]
    return redirect(services.rematch(sitting=sitting, seat=seat, entry=entry, level=level))
