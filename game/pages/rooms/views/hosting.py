"""What a room's host does, and leaving."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.models import Member
from game.pages.rooms.access import attend, member_or_404
from game.pages.rooms.forms import MemberForm, RenameForm, SeatingForm, SwapForm
from game.pages.rooms.presenters.room import RoomPage
from game.pages.setup.views.transfers import link_for
from game.players import is_unclaimed
from game.services import reissuing
from game.services.errors import Refused, Stale
from game.services.rooms import members, seating
from game.services.rooms.presence import mark_present
from game.web import rate_limits
from game.web.forms import first_error
from game.web.visitors import Request

F = TypeVar("F", bound=forms.Form)


def room_action(view: Callable[[Request, Member], None]) -> Callable[..., HttpResponse]:
    """A member's POST. It leads back to the room or its settings, which show any refusal."""

    @require_POST
    @wraps(view)
    def act(request: Request, room_id: UUID) -> HttpResponse:
        member = member_or_404(request, room_id)
        try:
            view(request, member)
        except Stale:
            messages.info(request, _("That had been done already, or the room had changed."))
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("room-manage" if "manage" in request.POST else "room-by-id", room_id)

    return act


@require_safe
@never_cache
def manage(request: Request, room_id: UUID) -> HttpResponse:
    member = member_or_404(request, room_id)
    attend(request, member.room)
    page = RoomPage(member.room, member)
    reissued = [one for one in page.members if member.is_host and is_unclaimed(one.guest)]
    links = [(one, link_for(request, one.guest)) for one in reissued]
    context = {"page": page, "room": member.room, "links": links}
    return render(request, "rooms/manage.html", context)


@room_action
def seat_everyone(request: Request, member: Member) -> None:
    form = _valid(SeatingForm(request.POST, room=member.room))
    rate_limits.spend(request, rate_limits.NEW_MATCHES)
    mark_present(room_id=member.room_id, player=member.player)
    names = ("level", "seating_count", "hints_allowed", "host_sits_out")
    choices = {name: form.cleaned_data[name] for name in names}
    seating.seat_everyone(host=member, rules=form.rules, **choices)


@room_action
def swap_seats(request: Request, member: Member) -> None:
    seating.swap_seats(host=member, seats=_valid(SwapForm(request.POST)).cleaned_data["seat"])


@room_action
def remove_member(request: Request, member: Member) -> None:
    member_id = _valid(MemberForm(request.POST)).cleaned_data["member"]
    members.remove_member(host=member, member_id=member_id)
    messages.success(
        request, _("They have been removed. To keep them out for sure, also change the code.")
    )


@room_action
def hand_on(request: Request, member: Member) -> None:
    member_id = _valid(MemberForm(request.POST)).cleaned_data["member"]
    members.hand_room_on(host=member, member_id=member_id)


@room_action
def take_over(request: Request, member: Member) -> None:
    members.take_room_over(member=member)
    messages.success(request, _("You are the host now."))


@room_action
def rename(request: Request, member: Member) -> None:
    data = _valid(RenameForm(request.POST)).cleaned_data
    members.rename_guest(host=member, member_id=data["member"], name=data["name"])


@room_action
def reissue(request: Request, member: Member) -> None:
    member_id = _valid(MemberForm(request.POST)).cleaned_data["member"]
    reissuing.reissue_member(host=member, member_id=member_id)


@room_action
def change_code(request: Request, member: Member) -> None:
    members.change_code(host=member, old_code=request.POST.get("code", ""))
    messages.success(request, _("The room has a new code and link. Its members stay in it."))


@require_POST
def leave(request: Request, room_id: UUID) -> HttpResponse:
    own = Member.objects.of(request.visitor.player).current().in_rooms()
    members.leave_rooms(members=own.filter(room=room_id))
    return redirect("rooms")


def _valid(form: F) -> F:
    if not form.is_valid():
        raise Refused(first_error(form))
    return form
