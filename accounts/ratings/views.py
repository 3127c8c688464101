from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.ratings import scale
from accounts.ratings.forms import ListingForm
from accounts.ratings.leaderboard import leaderboard_for
from accounts.ratings.services import set_leaderboard_listing
from accounts.requests import UserRequest
from game.web.decorators import slow
from game.web.forms import page_with_a_form, posted


@slow
@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    context = {"rows": leaderboard_for(user), "rating": user and user.rating, "ratings": scale}
    return render(request, "accounts/leaderboard.html", context)


@page_with_a_form
@login_required
def listing(request: UserRequest) -> HttpResponse:
    """A GET comes from someone who had to sign in first, and who can now ask again."""
    form = ListingForm(posted(request))
    if form.is_valid():
        is_listed = form.cleaned_data["is_listed"]
        set_leaderboard_listing(user=request.user, is_listed=is_listed)
        messages.success(request, _confirmation(request.user))
    elif form.is_bound:
        messages.error(request, _("That choice couldn’t be read, so nothing was changed."))
    return redirect("leaderboard")


def _confirmation(user: User) -> str:
    if not user.is_on_leaderboard:
        return _("Your name is off the leaderboard.")
    if user.is_shown_on_leaderboard:
        return _("You are on the leaderboard.")
    if (user.rating or scale.NEWCOMER).is_provisional:
        return _("You will be on the leaderboard once your rating is established and high enough.")
    return _("You will be on the leaderboard once your rating is high enough.")
