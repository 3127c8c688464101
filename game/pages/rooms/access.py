"""Who may be in a room, and noting that they are."""

from contextlib import suppress
from uuid import UUID

from django.conf import settings
from django.http import Http404

from game.models import LOBBY_ID, Member, Room
from game.models.rooms import tidy_code
from game.services.errors import Gone, TooMany
from game.services.rooms import presence
from game.services.rooms.members import check_not_closed
from game.services.rooms.tables import why_not_a_member
from game.web import rate_limits
from game.web.cookies import get_cookie
from game.web.visitors import GUEST_COOKIE, Request


def member_or_404(request: Request, room_id: UUID) -> Member:
    """To a stranger, a room that exists looks like one that doesn't."""
    members = Member.objects.of(request.visitor.player).in_rooms()
    member = members.filter(room=room_id).select_related("room", "user").first()
    if member is None:
        raise Http404
    if member.is_removed:
        raise Gone(why_not_a_member(member))
    check_not_closed(member.room)
    return member


def lobby_or_404() -> Room:
    if not settings.LOBBY:
        raise Http404
    return presence.lobby()


def room_with_code(request: Request, text: str) -> Room | None:
    """After too many wrong codes a right one is refused too, or guessing could simply go on."""
    room = Room.objects.exclude(id=LOBBY_ID).filter(code=tidy_code(text)).first()
    if room and room.members.of(request.visitor.player).exists():
        return room
    if room:
        rate_limits.check(request, rate_limits.WRONG_CODES)
    else:
        rate_limits.spend(request, rate_limits.WRONG_CODES)
    return room


def attend(request: Request, room: Room, *, by_poll: bool = False) -> None:
    player, stay = request.visitor.player, presence.STAY
    if room.is_lobby:
        stay += presence.pause_among(room.members.present().count())
        # A crawler keeps no cookie, and would be a new person at every request.
        is_someone = player.user_id or get_cookie(request, GUEST_COOKIE)
        if is_someone and not room.members.of(player).exists():
            with suppress(TooMany):
                rate_limits.spend(request, rate_limits.LOBBY_VISITS)
                presence.enter_lobby(player=player)
    presence.mark_present(room_id=room.id, player=player, stay=stay, by_poll=by_poll)
    presence.notice_absences(room_id=room.id)
    room.refresh_from_db()
