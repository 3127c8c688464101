"""Letting a locked-out guest back in, by a link that their host sends them.

What the guest has at the host's table, or in the host's room, goes to a guest that no browser is.
That one is then moved like any other, so the host reaches nothing else of theirs.
"""

import secrets
from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.match_state import MatchState
from game.models import UNFINISHED, Match, Member, Seat, Status
from game.players import UNCLAIMED, Player, is_unclaimed
from game.services.errors import Refused, Stale
from game.services.matches.blocks import keeping_blocks
from game.services.matches.outages import make_up_for_outage
from game.services.matches.owners import claim_seats
from game.services.matches.series import previous_of
from game.services.matches.transactions import load_for_update, lock_matches
from game.services.rooms.members import another_member, host_transaction


def room_host_at(match: Match, seat: Seat) -> Member | None:
    return Member.objects.of(seat.holder).filter(room=match.room_id, is_host=True).first()


def is_host(match: Match, seat: Seat) -> bool:
    """Of a private table, or of the room. Strangers have no host."""
    if match.room_id or match.seating_number:
        return match.is_in_room and room_host_at(match, seat) is not None
    return match.is_shared and seat.number == match.host


def may_reissue(state: MatchState, seat: Seat, by: Seat) -> bool:
    """An account is never locked out, as it can sign in."""
    match = state.match
    if seat == by or not seat.guest or match.is_over or not is_host(match, by):
        return False
    if match.is_in_room:
        member = Member.objects.of(seat.holder).current().filter(room=match.room_id).first()
        return member is not None and may_reissue_member(member)
    return not is_unclaimed(seat.guest)


def may_reissue_member(member: Member) -> bool:
    """Someone who is here, or whose table is not yet waiting for them, is not locked out."""
    if not member.guest or is_unclaimed(member.guest) or member.may_take_room_back:
        return False
    live = Seat.objects.of(member.player).filter(match__room=member.room_id)
    states = map(
        MatchState.load, live.filter(match__status=Status.LIVE).values_list("match", flat=True)
    )
    gone = [_is_gone_from(state, member.player) for state in states]
    return not member.is_host and (all(gone) if gone else not member.is_present)


def reissue_seat(*, state: MatchState, seat: Seat, by: Seat) -> None:
    """With the guest's seats in the matches that this is a rematch of."""
    if is_unclaimed(seat.guest) and is_host(state.match, by):
        raise Stale
    if not may_reissue(state, seat, by):
        raise Refused(_("That seat can’t be reissued now."))
    if host := room_host_at(state.match, by):
        reissue_member(host=host, member_id=host.room.members.of(seat.holder).get().id)
        return
    series, earlier = [state.match.id], previous_of(state.match)
    while earlier:
        series.append(earlier.match.id)
        earlier = previous_of(earlier.match)
    _take_seats(seat.guest, series)


def reissue_member(*, host: Member, member_id: int) -> None:
    make_up_for_outage()
    with host_transaction(host) as room:
        member = another_member(room, member_id)
        if is_unclaimed(member.guest):
            raise Stale
        tables = room.matches.filter(seats__in=Seat.objects.of(member.player))
        lock_matches(tables)
        if not may_reissue_member(member):
            raise Refused(
                _("Only a guest who is away, or holding up their table, can be given a new link.")
            )
        member.guest = _take_seats(member.guest, list(tables.values_list("id", flat=True)))
        member.present_until = None
        member.save(update_fields=["guest", "present_until"])


def _is_gone_from(state: MatchState, player: Player) -> bool:
    seat = state.seat_of(player)
    return seat is None or seat.has_stand_in or (state.mover == seat and state.match.is_idle)


@transaction.atomic
def _take_seats(guest: str, match_ids: Sequence[UUID]) -> str:
    """Whoever does so could open the link and look, so the others at the table are told."""
    nobody = Player(guest=UNCLAIMED + secrets.token_hex(16))
    with keeping_blocks(Player(guest=guest), nobody):
        claim_seats(guest=guest, player=nobody, match_ids=match_ids)
    for taken in Seat.objects.of(nobody).filter(match__status__in=UNFINISHED):
        state = load_for_update(taken.match_id)
        taken.reissued_at_ply = state.ply if state.rounds else 0
        taken.save(update_fields=["reissued_at_ply"])
        state.match.is_reissued = True
        if state.mover == taken:
            state.match.waiting_since = timezone.now()
        state.match.save(update_fields=["is_reissued", "waiting_since"])
    return nobody.guest
