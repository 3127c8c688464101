"""The ways to play other people, and challenges to those whom the visitor has played."""

from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.models import Match, Seat
from game.pages.setup.forms import EntryForm
from game.pages.setup.friends import Friends, challenges_version
from game.services import challenges
from game.services.errors import Refused
from game.web.forms import first_error
from game.web.rate_limits import NEW_MATCHES, limited
from game.web.visitors import Request
from game.wording.text import marked


@require_safe
@never_cache
def friends(request: Request) -> HttpResponse:
    player = request.visitor.player
    context = {
        "challenges_version": challenges_version(player),
        "friends": Friends(player, request.GET.get("page")),
    }
    return render(request, "site/friends.html", context)


@require_safe
@never_cache
def poll(request: Request) -> HttpResponse:
    """Whether a page that shows the visitor's challenges is out of date."""
    is_current = request.GET.get("version") == challenges_version(request.visitor.player)
    return HttpResponse(status=HTTPStatus.NO_CONTENT if is_current else HTTPStatus.RESET_CONTENT)


@require_POST
@limited(NEW_MATCHES)
def challenge(request: Request, seat_id: int) -> HttpResponse:
    player, form = request.visitor.player, EntryForm(request.POST)
    friend = challenges.friend_of(player, seat_id)
    if not form.is_valid():
        raise Refused(first_error(form))
    return redirect(challenges.challenge(entry=form.entry(player), friend=friend))


@require_POST
def block(request: Request, seat_id: int) -> HttpResponse:
    player = request.visitor.player
    friend = challenges.friend_of(player, seat_id)
    challenges.block(player=player, friend=friend)
    return _back(request, _("%(name)s is blocked, and can’t challenge you."), friend)


@require_POST
def unblock(request: Request, seat_id: int) -> HttpResponse:
    player = request.visitor.player
    friend = challenges.friend_of(player, seat_id)
    challenges.unblock(player=player, friend=friend)
    return _back(request, _("%(name)s can challenge you again."), friend)


@require_POST
def decline(request: Request, match_id: UUID) -> HttpResponse:
    player = request.visitor.player
    host = Seat.objects.challenging(player).filter(match=match_id).first()
    if host is None:
        raise Http404
    challenges.decline(challenges=Match.objects.filter(id=match_id))
    match = Match.objects.get(id=match_id)
    if match.is_declined:
        return _back(request, _("You have declined %(name)s’s challenge."), host)
    if match.rounds.exists():
        messages.warning(request, _("You have already accepted that challenge."))
    else:
        messages.warning(request, _("This challenge was withdrawn."))
    return redirect("friends")


def _back(request: Request, sentence: str, friend: Seat) -> HttpResponse:
    messages.success(request, sentence % {"name": marked(friend)})
    return redirect("friends")
