"""The home page, and the ways to a new match."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.match_state import MatchState
from game.models import RuleSet, Seat
from game.pages.setup.forms import DeclineForm, EntryForm, PlayForm, RematchForm
from game.pages.setup.friends import challenges_version
from game.pages.setup.new_match.forms import NewMatchForm
from game.pages.setup.new_match.memory import recalled, to_ask_again, to_remember
from game.pages.setup.new_match.presenters import plan_of, ticket_and_cut
from game.pages.setup.new_match.purposes import asks_names_first, purpose_of
from game.pages.setup.overview import Overview
from game.pages.setup.views.rule_sets import rule_set_or_refuse
from game.players import Player
from game.services.errors import RatedMatchUnfinished, Refused
from game.services.matches import offers, rematches
from game.services.matches.rematches import check_repeatable
from game.services.matches.series import latest_for
from game.services.matches.starting import start_match
from game.services.rooms.lobby import check_lobby_is_open
from game.services.rooms.rule_sets import note_use, save_rules
from game.web.access import seated
from game.web.cookies import read_cookie, write_cookie
from game.web.forms import first_error, page_with_a_form, posted, render_form
from game.web.lesson_progress import progress_of
from game.web.rate_limits import NEW_MATCHES, SAVED_RULES, limited, spend
from game.web.visitors import Request

LAST_PLAY, LAST_NEW_MATCH = "last_play", "last_new_match"


@page_with_a_form
@never_cache
@limited(NEW_MATCHES)
def home(request: Request) -> HttpResponse:
    player = request.visitor.player
    form = PlayForm(posted(request), initial=read_cookie(request, LAST_PLAY))
    if form.is_valid():
        response = redirect(start_match(entry=form.entry(player), setup=form.setup))
        write_cookie(response, LAST_PLAY, {"level": form.cleaned_data["level"]})
        return response

    overview = Overview(player, progress_of(request))
    # A reload would send a refused form again.
    is_live = not form.is_bound and overview.has_friends
    version = challenges_version(player) if is_live else None
    return render_form(
        request, "setup/home.html", form, overview=overview, challenges_version=version
    )


@page_with_a_form
@never_cache
@limited(NEW_MATCHES)
def new_match(request: Request, rule_set_id: UUID | None = None) -> HttpResponse:
    player, unfinished = request.visitor.player, None
    if request.method == "POST":
        form = NewMatchForm(request.POST, player=player)
        try:
            if form.is_valid() and not form.is_saving:
                return _start(form, player)
            if form.is_valid() and (saved := _save(request, form)):
                return _show_saved(form, saved)
        except RatedMatchUnfinished as refusal:
            unfinished = refusal
    else:
        cookie = read_cookie(request, LAST_NEW_MATCH)
        saved = rule_set_or_refuse(rule_set_id) if rule_set_id else None
        if saved:
            note_use(rule_set=saved)
        rules = saved.rules if saved else None
        form = recalled(cookie, player=player, asked=request.GET.dict(), rules=rules)
    ticket, cut = ticket_and_cut(form)
    form = form.redrawn(cut=cut)
    purpose = purpose_of(request.GET.dict())
    context = {
        "purpose": purpose,
        "names_first": asks_names_first(purpose, form, is_guest=not player.user_id),
        "plan": plan_of(form),
        "ticket": ticket,
        "unfinished": unfinished,
        "rule_sets": RuleSet.objects.of(player).order_by("name"),
    }
    return render_form(request, "setup/new_match.html", form, **context)


def _save(request: Request, form: NewMatchForm) -> RuleSet | None:
    """A refusal goes on the form, so that the choices are not lost."""
    player, name = request.visitor.player, form.cleaned_data["rules_name"]
    try:
        spend(request, SAVED_RULES)
        return save_rules(player=player, name=name, rules=form.setup.rules)
    except Refused as refusal:
        form.add_error("rules_name", str(refusal))
        return None


def _show_saved(form: NewMatchForm, saved: RuleSet) -> HttpResponse:
    """Its page leads back to the form, which must be as it was left."""
    response = redirect(reverse("rule-set", args=[saved.id], query=to_ask_again(form)))
    write_cookie(response, LAST_NEW_MATCH, to_remember(form))
    return response


def _start(form: NewMatchForm, player: Player) -> HttpResponse:
    if form.setup.is_listed:
        check_lobby_is_open()
    response = redirect(start_match(entry=form.entry(player), setup=form.setup))
    write_cookie(response, LAST_NEW_MATCH, to_remember(form))
    return response


@require_safe
@never_cache
def redraw_new_match(request: Request) -> HttpResponse:
    form = NewMatchForm(request.GET).redrawn()
    context = {"form": form, "plan": plan_of(form), "names_first": "names_first" in request.GET}
    return render(request, "setup/_redrawn.html", context)


@page_with_a_form
@seated
@limited(NEW_MATCHES)
def restart(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    check_repeatable(state.match)
    form = EntryForm(posted(request))
    if form.is_valid():
        entry = form.entry(request.visitor.player)
        return redirect(rematches.restart_match(state=state, seat=seat, entry=entry))
    template = "setup/_restart_form.html" if request.htmx else "setup/restart.html"
    return render_form(request, template, form, match=state.match)


@require_POST
@seated
@limited(NEW_MATCHES)
def rematch(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    form = RematchForm(request.POST)
    if not form.is_valid():
        raise Refused(first_error(form))
    entry, level = form.entry(request.visitor.player), form.cleaned_data["level"]
    rotates = form.cleaned_data["rotate"]
    return redirect(
        rematches.rematch(state=state, seat=seat, entry=entry, level=level, rotates=rotates)
    )


@require_POST
@seated
def decline(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    """It names the offer that was seen, so that a stale tab turns down no later one."""
    form = DeclineForm(request.POST)
    if form.is_valid():
        latest = latest_for(state, seat.holder)
        own = latest.seat_of(seat.holder) or seat
        offers.decline(previous=latest, seat=own, offer_id=form.cleaned_data["offer"])
    return redirect(state.match)
