"""A user's own pages."""

from allauth.decorators import rate_limit
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import services
from accounts.export import export_of
from accounts.forms import DeleteAccountForm, EmailForm
from accounts.models import User
from accounts.preferences import locked_for
from accounts.statistics import history_of, statistics_of
from game.pages.setup.presenters import summary_of
from game.web.forms import posted
from game.web.rate_limits import Limit, spend
from game.web.visitors import Request

PAGE_SIZE = 10
DOWNLOADS = Limit(
    "downloads",
    per_person=5,
    per_address=60,
    refusal=gettext_lazy("That is too many data downloads for now. Try again in %(minutes)d min."),
)


class UserRequest(Request):
    user: User


@require_safe
@login_required
@never_cache
def profile(request: UserRequest) -> HttpResponse:
    user = request.user
    history = Paginator(history_of(user), PAGE_SIZE).get_page(request.GET.get("page"))
    resumable = Paginator(user.seats.to_resume(), PAGE_SIZE).get_page(request.GET.get("resume"))
    context = {
        "balance": user.balance,
        "locked": locked_for(user),
        "statistics": statistics_of(user),
        "resumable_page": resumable,
        "resumable": [summary_of(seat) for seat in resumable],
        "history_page": history,
        "history": [summary_of(seat) for seat in history],
        "ledger": Paginator(user.ledger.all(), PAGE_SIZE).get_page(request.GET.get("ledger")),
    }
    return render(request, "accounts/profile.html", context)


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


@login_required
@never_cache
@rate_limit(action="reauthenticate")  # type: ignore[untyped-decorator]
def email(request: UserRequest) -> HttpResponse:
    user = request.user
    form = EmailForm(posted(request), request=request, user=user, initial={"email": user.email})
    if not form.is_valid():
        return render(request, "account/email.html", {"form": form})
    services.set_email(user=user, email=form.cleaned_data["email"])
    messages.success(request, "Your email address is saved.")
    return redirect("profile")


@login_required
@never_cache
@rate_limit(action="reauthenticate")  # type: ignore[untyped-decorator]
def delete(request: UserRequest) -> HttpResponse:
    form = DeleteAccountForm(posted(request), request=request, user=request.user)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    services.delete_account(user=request.user)
    auth.logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect("home")
