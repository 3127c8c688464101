"""A user's own pages."""

from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.credit.awards import next_unlock
from accounts.profile import services
from accounts.profile.export import export_of
from accounts.profile.forms import DeleteAccountForm
from accounts.profile.presenters.accuracy import accuracy_in
from accounts.profile.presenters.learning import lessons_of, puzzles_of
from accounts.profile.presenters.mistakes import costliest_mistake_in
from accounts.profile.presenters.rating import rating_history_of
from accounts.profile.presenters.reviews import match_to_review, reviewed_matches_of
from accounts.profile.presenters.statistics import statistics_of
from accounts.requests import UserRequest
from accounts.signin.emails import unconfirmed_email_of
from game.pages.setup.presenters import summary_of
from game.web.decorators import slow
from game.web.forms import posted
from game.web.rate_limits import WINDOW, Limit, spend

LATEST_MATCHES = 6
DOWNLOADS = Limit(
    "downloads",
    per_person=5,
    per_address=60,
    window=WINDOW,
    refusal=gettext_lazy("That is too many data downloads for now. Try again in %(minutes)d min."),
)


@slow
@require_safe
@login_required
@never_cache
def profile(request: UserRequest) -> HttpResponse:
    user = request.user
    reviewed = reviewed_matches_of(user)
    balance = user.balance
    context = {
        "rating_history": rating_history_of(user),
        "accuracy": accuracy_in(reviewed),
        "mistake": costliest_mistake_in(reviewed),
        "match_to_review": match_to_review(user),
        "balance": balance,
        "next_unlock": next_unlock(balance),
        "daily_tries": user.seats.finished_tries().count(),
        "daily_streak": user.seats.daily_streak(timezone.localdate()),
        "statistics": statistics_of(user),
        "lessons": lessons_of(user),
        "puzzles": puzzles_of(user),
        "history": [summary_of(seat) for seat in user.seats.history()[:LATEST_MATCHES]],
    }
    return render(request, "accounts/profile.html", context)


@require_safe
@login_required
@never_cache
def account(request: UserRequest) -> HttpResponse:
    context = {"sends_mail": settings.SENDS_MAIL, "unconfirmed": unconfirmed_email_of(request.user)}
    return render(request, "accounts/account.html", context)


@slow
@require_safe
@login_required
@never_cache
def download(request: UserRequest) -> StreamingHttpResponse:
    spend(request, DOWNLOADS)
    return StreamingHttpResponse(
        export_of(request.user),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="cassino-data.json"'},
    )


@slow
# Whoever signs in next is not to be led here.
@login_required(redirect_field_name=None)
@never_cache
@rate_limit(action="reauthenticate")  # type: ignore[untyped-decorator]
def delete(request: UserRequest) -> HttpResponse:
    form = DeleteAccountForm(posted(request), user=request.user)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    services.delete_account(user=request.user)
    auth.logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/privacy.html", {"contact": settings.CONTACT})
