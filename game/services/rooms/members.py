"""Opening a room, and who belongs to it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.match_state import MatchState
from game.models import Member, Room, Seat, Status
from game.models.rooms import CODE_CHARACTERS, CODE_LENGTH, HOST_MISSED_AFTER, MAX_MEMBERS
from game.names import MAX_NAME_LENGTH, name_key
from game.players import Player
from game.services.errors import Refused, Stale
from game.services.matches.owners import rename_seats
from game.services.matches.resigning import close_match
from game.services.rooms.presence import STAY
from game.services.rooms.tables import get_up_from, keep_one_table, why_not_a_member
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
        raise Refused(why_not_a_member(member))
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
        member = another_member(room, member_id)
        if member.may_take_room_back:
            raise Refused(
                _("The room was taken over from them, so they can’t be removed for 30 days.")
            )
        _get_up(member)
        # Their table's page says so.
        room.matches.filter(members=member).update(version=F("version") + 1)
        room.members.filter(id=member.id).update(is_removed=True, present_until=None, table=None)


def hand_room_on(*, host: Member, member_id: int) -> None:
    with host_transaction(host) as room:
        heir = another_member(room, member_id)
        room.members.filter(id=host.id).update(is_host=False)
        room.members.filter(id=heir.id).update(is_host=True, replaced_at=None)


def take_room_over(*, member: Member) -> None:
    """From a host who has gone, or back from whoever did that."""
    with room_transaction(member.room_id) as room:
        member, now = another_member(room, member.id), timezone.now()
        host = room.members.filter(is_host=True).first()
        if member.may_take_room_back:
            room.members.filter(replaced_at__gte=member.replaced_at).update(replaced_at=None)
        elif host and (host.is_present or host.seen_at > now - HOST_MISSED_AFTER):
            raise Refused(_("You can take over once the host has been away for five minutes."))
        else:
            room.members.filter(is_host=True).update(replaced_at=now)
        room.members.filter(is_host=True).update(is_host=False)
        room.members.filter(id=member.id).update(is_host=True, replaced_at=None)


def rename_guest(*, host: Member, member_id: int, name: str) -> None:
    """In this room and at its tables, and nowhere else."""
    with host_transaction(host) as room:
        member = room.members.current().filter(id=member_id, user=None).first()
        if member is None:
            raise Stale
        others = room.members.current().exclude(id=member.id).select_related("user")
        if name_key(name) in {name_key(other.player.name) for other in others}:
            raise Refused(_("Someone in the room has that name already."))
        room.members.filter(id=member.id).update(name=name)
    rename_seats(seats=Seat.objects.of(member.player).filter(match__room=room), name=name)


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
    """If the player is a member of the same room already, the two become one."""
    for member in Member.objects.of(Player(guest=guest)):
        with suppress(Stale, Member.DoesNotExist), room_transaction(member.room_id) as room:
            _move_member(room, room.members.get(id=member.id), player)
            _number_namesakes(room)


def _move_member(room: Room, member: Member, player: Player) -> None:
    kept = room.members.of(player).first()
    if kept is None:
        member.user_id, member.guest = player.user_id, player.guest
        if player.user_id:
            member.name = member.portrait = ""
        member.save()
    elif not (kept.is_removed and member.is_host):
        # A match that the two played against each other counts once.
        member.seats.exclude(match__seats__member=kept).update(member=kept)
        _get_up(member)
        kept.is_host, kept.table = kept.is_host or member.is_host, member.table or kept.table
        kept.replaced_at = kept.replaced_at or member.replaced_at
        if kept.guest and member.joined_at < kept.joined_at:
            kept.name, kept.joined_at = member.name, member.joined_at
        member.delete()
        kept.save()
        keep_one_table(kept)


def _add_member(room: Room, player: Player, *, is_host: bool = False) -> None:
    playing = Seat.objects.of(player).filter(match__room=room, match__status=Status.LIVE)
    member = room.members.create(
        user_id=player.user_id,
        guest=player.guest,
        name=player.name if player.guest else "",
        portrait=player.portrait if player.guest else "",
        is_host=is_host,
        table_id=playing.order_by("has_stand_in").values_list("match", flat=True).first(),
        present_until=timezone.now() + STAY,
    )
    # Someone who left in the middle of a match is still playing it.
    playing.update(member=member)
    _number_namesakes(room)


def _number_namesakes(room: Room) -> None:
    """An account keeps its name, and then whoever had it first. Nobody is named in the lobby."""
    if room.is_lobby:
        return
    members = room.members.current().select_related("user").order_by("joined_at", "id")
    in_use, kept = {name_key(member.player.name) for member in members}, set()
    for member in sorted(members, key=lambda one: bool(one.guest)):
        name = member.player.name
        if member.guest and name_key(name) in kept:
            numbered = (f"{name[:MAX_NAME_LENGTH]} {number}" for number in count(2))
            member.name = name = next(one for one in numbered if name_key(one) not in in_use)
            member.save(update_fields=["name"])
            in_use.add(name_key(name))
        kept.add(name_key(name))


def another_member(room: Room, member_id: int) -> Member:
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
