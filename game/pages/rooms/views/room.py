"""Keeping a room's page, or the lobby's, up to date."""

from http import HTTPStatus
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.models import LOBBY_ID, Member, Room
from game.pages.rooms.access import attend, lobby_or_404, member_or_404
from game.pages.rooms.forms import PairingForm
from game.pages.rooms.presenters.lobby import Lobby
from game.pages.rooms.presenters.room import RoomPage
from game.pages.table.presenters.calls import table_laid_for
from game.services.errors import Refused
from game.services.rooms.lobby import check_lobby_is_open
from game.services.rooms.presence import BRIEF_STAY, mark_gone, mark_present
from game.services.rooms.tables import why_not_a_member
from game.web.decorators import held_poll
from game.web.visitors import Request


@require_safe
@never_cache
def by_id(request: Request, room_id: UUID) -> HttpResponse:
    """For links that must outlast a change of code, and give none away."""
    if room_id == LOBBY_ID:
        return redirect("lobby")
    member = Member.objects.of(request.visitor.player).filter(room=room_id).first()
    if member and member.is_removed:
        raise Refused(why_not_a_member(member))
    return redirect(member.room if member else "rooms")


@held_poll
@require_safe
@never_cache
def poll(request: Request, room_id: UUID) -> HttpResponse:
    room, member = _room_and_member(request, room_id)
    attend(request, room, by_poll=True)
    if request.GET.get("version") == str(room.version):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    if member:
        return render(request, "rooms/_room.html", {"page": RoomPage(room, member), "room": room})
    context = {"lobby": Lobby(room, request.visitor.player), "form": PairingForm()}
    return render(request, "rooms/_lobby.html", context)


@held_poll
@require_safe
@never_cache
def call_poll(request: Request, room_id: UUID) -> HttpResponse:
    member = member_or_404(request, room_id)
    attend(request, member.room, by_poll=True)
    if request.GET.get("version") == str(member.room.version):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    context = {"room": member.room, "own_table": table_laid_for(member.player, room_id)}
    return render(request, "rooms/_call.html", context)


@require_POST
def presence(request: Request, room_id: UUID) -> HttpResponse:
    state, player = request.POST.get("state"), request.visitor.player
    if state == "gone":
        mark_gone(room_id=room_id, player=player)
    elif state == "seeking":
        mark_present(room_id=room_id, player=player, stay=BRIEF_STAY)
    elif room := Room.objects.filter(id=room_id, closed_at=None).first():
        attend(request, room)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def _room_and_member(request: Request, room_id: UUID) -> tuple[Room, Member | None]:
    if room_id == LOBBY_ID:
        check_lobby_is_open(room := lobby_or_404())
        return room, None
    member = member_or_404(request, room_id)
    return member.room, member
