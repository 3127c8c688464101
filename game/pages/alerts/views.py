from http import HTTPStatus

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from game.match_state import MatchState
from game.models import Seat
from game.pages.alerts.forms import PushForm
from game.pages.alerts.presenters import channels_of
from game.services.alerts import subscriptions
from game.services.alerts.mail import user_id_in
from game.services.alerts.push import public_key
from game.services.alerts.seats import mark_seen
from game.web import rate_limits
from game.web.access import seated
from game.web.forms import page_with_a_form, posted, render_form
from game.web.visitors import Request


@page_with_a_form
@never_cache
def alerts(request: Request) -> HttpResponse:
    player, browser = request.visitor.player, request.visitor.guest
    form = PushForm(posted(request))
    if "stop" in request.POST:
        subscriptions.unsubscribe(player=player, browser=browser)
    elif form.is_bound:
        rate_limits.spend(request, rate_limits.SUBSCRIPTIONS)
        subscriptions.subscribe(
            player=player,
            browser=browser,
            push=form.push if form.is_valid() else None,
            language=get_language(),
            origin=f"{request.scheme}://{request.get_host()}",
        )
    template = "alerts/_alerts.html" if request.htmx else "alerts/alerts.html"
    channels = channels_of(player, browser)
    response = render_form(request, template, form, channels=channels, push_key=public_key())
    response["Vary"] = "HX-Request"
    return response


@csrf_exempt
@page_with_a_form
@never_cache
def stop_mail(request: Request, token: str) -> HttpResponse:
    """The token stands for a sign-in. Only a POST acts, since mail filters open every link."""
    user_id = user_id_in(token)
    if user_id is None:
        raise Http404
    if request.method == "POST":
        subscriptions.stop_mail(user_id=user_id)
    return render(request, "alerts/stop_mail.html", {"is_stopped": request.method == "POST"})


@require_POST
@seated
def seen(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    mark_seen(seat=state.seats[seat.device])
    return HttpResponse(status=HTTPStatus.NO_CONTENT)
