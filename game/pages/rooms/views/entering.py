"""The ways into a room: opening one, typing its code, and its link."""

from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from game.models import Member, Room
from game.pages.rooms.access import attend, room_with_code
from game.pages.rooms.forms import RoomsForm
from game.pages.rooms.presenters.room import RoomPage
from game.pages.setup.forms import EntryForm, last_name_of
from game.services.errors import Refused, Stale
from game.services.rooms.members import check_may_enter, enter_room, open_room
from game.web import rate_limits
from game.web.forms import page_with_a_form, posted, render_form
from game.web.visitors import Request


@page_with_a_form
@never_cache
def rooms(request: Request) -> HttpResponse:
    player, status = request.visitor.player, None
    form = RoomsForm(posted(request), player=player, initial={"name": last_name_of(player)})
    if form.is_valid():
        is_entering = form.is_entering
        try:
            return redirect(_enter(request, form) if is_entering else _open(request, form))
        except Refused as refusal:
            form.add_error("code" if is_entering else "room_name", str(refusal))
            status = refusal.status
    own = Member.objects.of(player).current().in_rooms().filter(room__closed_at=None)
    memberships = own.select_related("room").order_by("-seen_at")
    removed = Member.objects.of(player).filter(is_removed=True).select_related("room")
    response = render_form(
        request, "rooms/rooms.html", form, memberships=memberships, removed=removed
    )
    response.status_code = status or response.status_code
    return response


@page_with_a_form
@never_cache
def room(request: Request, code: str) -> HttpResponse:
    """For anyone but a member this is the invitation, and looking at it joins nothing."""
    found, player = room_with_code(request, code), request.visitor.player
    if found is None:
        return render(request, "rooms/no_room.html", status=HTTPStatus.NOT_FOUND)
    member = found.members.of(player).first()
    check_may_enter(found, member)
    if member and (code != found.code or request.method == "POST"):
        return redirect(found)
    if member:
        attend(request, found)
        return render(request, "rooms/room.html", {"page": RoomPage(found, member), "room": found})

    form = EntryForm(posted(request), player=player, initial={"name": last_name_of(player)})
    if form.is_valid():
        return redirect(_join(request, found, form))
    host = found.members.filter(is_host=True).first()
    return render_form(request, "rooms/invitation.html", form, room=found, host=host)


def _open(request: Request, form: RoomsForm) -> Room:
    rate_limits.spend(request, rate_limits.NEW_ROOMS)
    data, host = form.cleaned_data, form.entry(request.visitor.player).player
    return open_room(name=data["room_name"], host=host)


def _enter(request: Request, form: RoomsForm) -> Room:
    if not form.cleaned_data["code"]:
        raise Refused(_("Type the code that the room’s host has given you."))
    found = room_with_code(request, form.cleaned_data["code"])
    if found is None:
        raise Refused(_("No room has that code. Check it with the host, who may have changed it."))
    return _join(request, found, form)


def _join(request: Request, found: Room, form: EntryForm) -> Room:
    try:
        enter_room(room=found, player=form.entry(request.visitor.player).player)
    except Stale:
        raise Refused(_("The room’s last member has just left it.")) from None
    return found
