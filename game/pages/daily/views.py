from datetime import timedelta

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import retarget

from game.match_state import MatchState
from game.models import Seat
from game.pages.daily.forms import PAST_DAYS, PracticeForm
from game.pages.daily.presenters import DailyResult, past_days_of
from game.services.errors import Refused
from game.services.learning.daily import advance_par, practise_daily_deal, try_daily_deal
from game.services.learning.reviews import advance_review
from game.web.access import seated
from game.web.decorators import slow
from game.web.forms import first_error, page_with_a_form
from game.web.rate_limits import NEW_MATCHES, REVIEWS, limited
from game.web.visitors import Request

DAYS_A_PAGE = 7
# With no script, one press runs this many steps. Browsers follow at least 16 redirects.
STEPS_A_PRESS = 15


@page_with_a_form
@never_cache
@limited(NEW_MATCHES)
def daily(request: Request) -> HttpResponse:
    player, today = request.visitor.player, timezone.localdate()
    if request.method == "POST":
        return redirect(try_daily_deal(player=player, day=today))
    seats = Seat.objects.of(player)
    days = [today - timedelta(days=ago) for ago in range(1, PAST_DAYS + 1)]
    page = Paginator(days, DAYS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "today": today,
        "seat": seats.at_deal_of(today).first(),
        "streak": seats.daily_streak(today),
        "page": page,
        "past_days": past_days_of(player, list(page)),
    }
    return render(request, "daily/daily.html", context)


@require_POST
@limited(NEW_MATCHES)
def practise(request: Request) -> HttpResponse:
    form = PracticeForm(request.POST)
    if not form.is_valid():
        raise Refused(first_error(form))
    day = form.cleaned_data["day"]
    return redirect(practise_daily_deal(player=request.visitor.player, day=day))


@slow
@require_POST
@seated
@limited(REVIEWS)
def work(request: Request, state: MatchState, seat: Seat, step: int = 1) -> HttpResponse:
    """One more slice of the player's review, and one more of the expert's rounds for par."""
    if seat.margin is None:
        raise Http404
    advance_review(state=state, seat=seat)
    advance_par(state=state)
    result = DailyResult(seat)
    if request.htmx:
        # A request that the table sends again would otherwise replace the table.
        return retarget(render(request, "daily/_result.html", {"result": result}), "#daily-result")
    if result.is_done or step >= STEPS_A_PRESS:
        return redirect(state.match)
    return redirect(reverse("daily-work", args=[seat.match_id, step + 1]), preserve_request=True)
