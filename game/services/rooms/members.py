"""Opening a room, and who belongs to it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.match_state import MatchState
from game.models import Member, Room, Status
from game.models.rooms import CODE_CHARACTERS, CODE_LENGTH, MAX_MEMBERS
from game.names import name_key
from game.players import Player
from game.services.errors import Refused, Stale
from game.services.matches.resigning import close_match
from game.services.rooms.presence import STAY
from game.services.rooms.tables import get_up_from
from game.services.rooms.transactions import room_transaction, tell_the_room


@transaction.atomic
def open_room(*, name: str, host: Player) -> Room:
    room = Room.objects.create(name=name, code=_new_code())
    _add_member(room, host, is_host=True)
    return room


def enter_room(*, room: Room, player: Player) -> None:
    with room_transaction(room.id) as room:
        member = room.members.of(player).first()
        check_may_enter(room, member)
        if member is None:
            _add_member(room, player)


def check_may_enter(room: Room, member: Member | None) -> None:
    check_not_closed(room)
    if member and member.is_removed:
        raise Refused(_("The host has removed you from this room."))
    if not member and room.members.current().count() >= MAX_MEMBERS:
        raise Refused(_("This room is full. It holds %(limit)d members.") % {"limit": MAX_MEMBERS})


def check_not_closed(room: Room) -> None:
    if room.closed_at:
        raise Refused(_("This room has been closed by the site’s staff."))


def leave_room(*, member: Member) -> None:
    """A host's going hands the room to whoever has been in it longest. The last one deletes it."""
    with suppress(Stale, Member.DoesNotExist), room_transaction(member.room_id) as room:
        member = room.members.get(id=member.id)
        _get_up(member)
        member.delete()
        heir = room.members.current().order_by("joined_at", "id").first()
        if heir is None and not room.is_lobby:
            room.delete()
        elif heir and member.is_host:
            room.members.filter(id=heir.id).update(is_host=True)


def leave_rooms(*, members: QuerySet[Member]) -> int:
    leaving = list(members)
    for member in leaving:
        leave_room(member=member)
    return len(leaving)


@contextmanager
def host_transaction(host: Member) -> Iterator[Room]:
    with room_transaction(host.room_id) as room:
        check_not_closed(room)
        if not room.members.filter(id=host.id, is_host=True).exists():
            raise Refused(_("Only the room’s host can do that."))
        yield room


def remove_member(*, host: Member, member_id: int) -> None:
    with host_transaction(host) as room:
        member = _another_member(room, member_id)
        _get_up(member)
        room.members.filter(id=member.id).update(is_removed=True, present_until=None, table=None)


def hand_room_on(*, host: Member, member_id: int) -> None:
    with host_transaction(host) as room:
        heir = _another_member(room, member_id)
        room.members.filter(id=host.id).update(is_host=False)
        room.members.filter(id=heir.id).update(is_host=True)


def change_code(*, host: Member, old_code: str) -> None:
    """Nobody who was removed knows the new code, so they need no longer be remembered."""
    with host_transaction(host) as room:
        if room.code != old_code:
            raise Stale
        room.code = _new_code()
        room.save(update_fields=["code"])
        room.members.filter(is_removed=True).delete()


def set_closed(*, room: Room, is_closed: bool) -> None:
    """For staff. Tables that have been dealt play on."""
    with room_transaction(room.id) as room:
        room.closed_at = timezone.now() if is_closed else None
        room.save(update_fields=["closed_at"])
        waiting = room.matches.filter(status=Status.WAITING).order_by("created_at", "id")
        for match in waiting if is_closed else ():
            with suppress(Stale):
                close_match(state=MatchState.load(match.id))


def clear_names(*, room: Room) -> None:
    """For staff. An account's name is cleared on the account."""
    with room_transaction(room.id) as room:
        Room.objects.filter(id=room.id).update(name="", usual_name="")
        room.members.update(name="")


def rename_members(*, guest: str, name: str) -> None:
    members = Member.objects.filter(guest=guest)
    members.update(name=name)
    for room_id in members.values_list("room", flat=True):
        tell_the_room(room_id)


def change_members_portrait(*, player: Player, portrait: str) -> None:
    """A guest's. An account's is read from its settings."""
    Member.objects.of(player).filter(user=None).update(portrait=portrait)


def claim_memberships(*, guest: str, player: Player) -> None:
    for member in Member.objects.of(Player(guest=guest)):
        move_membership(member=member, player=player)


def move_membership(*, member: Member, player: Player) -> None:
    """To an account or another browser. If that is a member already, the two become one."""
    with suppress(Stale, Member.DoesNotExist), room_transaction(member.room_id) as room:
        member = room.members.get(id=member.id)
        kept = room.members.of(player).exclude(id=member.id).first()
        if kept is None:
            member.user_id, member.guest = player.user_id, player.guest
            if not player.guest:
                member.name = member.portrait = ""
            member.save()
        elif not (kept.is_removed and member.is_host):
            member.seats.update(member=kept)
            kept.is_host, kept.table = kept.is_host or member.is_host, member.table or kept.table
            member.delete()
            kept.save()


def _add_member(room: Room, player: Player, *, is_host: bool = False) -> None:
    in_use = {name_key(member.player.name) for member in room.members.select_related("user")}
    numbered = (f"{player.name} {number}" for number in range(2, len(in_use) + 2))
    name = next(name for name in (player.name, *numbered) if name_key(name) not in in_use)
    room.members.create(
        user_id=player.user_id,
        guest=player.guest,
        name=name if player.guest else "",
        portrait=player.portrait if player.guest else "",
        is_host=is_host,
        present_until=timezone.now() + STAY,
    )


def _another_member(room: Room, member_id: int) -> Member:
    member = room.members.current().filter(id=member_id, is_host=False).first()
    if member is None:
        raise Stale
    return member


def _get_up(member: Member) -> None:
    if member.table_id:
        get_up_from(member.table_id, member.player)


def _new_code() -> str:
    while True:
        code = "".join(secrets.choice(CODE_CHARACTERS) for _place in range(CODE_LENGTH))
        if not Room.objects.filter(code=code).exists():
            return code
