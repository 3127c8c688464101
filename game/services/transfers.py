"""Moving a seat to another browser, by a link that works once."""

import secrets
from contextlib import suppress
from datetime import timedelta

from django.core import signing
from django.utils import timezone
from django.utils.translation import gettext as _

from game.match_state import MatchState
from game.models import Member, Seat
from game.players import Player
from game.services.errors import Refused, Stale
from game.services.matches.namesakes import number_namesakes
from game.services.matches.outages import claim_transaction
from game.services.matches.transactions import match_transaction
from game.services.rooms.members import move_membership

LINK_LIFETIME = timedelta(hours=1)
# In place of a guest's digest, while a reissued seat waits for its link to be opened.
_NOBODY = "reissued:"


def link_token(seat: Seat) -> str:
    """It names how many links the seat has used, so that using one spends them all."""
    return _signer(seat).sign(str(seat.number))


def seat_for_token(state: MatchState, token: str) -> Seat:
    for seat in state.seats:
        try:
            _signer(seat).unsign(token, max_age=LINK_LIFETIME)
        except signing.SignatureExpired:
            raise Refused(_("This link is over an hour old. Please make another.")) from None
        except signing.BadSignature:
            continue
        if state.match.is_over:
            raise Refused(_("The match at this table is over."))
        return seat
    raise Refused(_("This link has been used, or a newer one has replaced it."))


def is_unclaimed(seat: Seat) -> bool:
    return seat.guest.startswith(_NOBODY)


def is_fresh(state: MatchState, token: str) -> bool:
    try:
        seat_for_token(state, token)
    except Refused:
        return False
    return True


def may_send(state: MatchState, seat: Seat, viewer: Seat) -> bool:
    """Whether the viewer is given a reissued seat's link."""
    is_hosts_business = state.match.host in (seat.number, viewer.number)
    return is_unclaimed(seat) and is_hosts_business and not state.match.is_over


def move_seat(*, state: MatchState, token: str, player: Player) -> None:
    """The seat's new holder also takes the old one's place in the room, unless it was reissued."""
    members: list[Member] = []
    with suppress(Stale), match_transaction(state, is_play=False) as state:
        if state.seat_of(player):
            raise Stale
        seat = seat_for_token(state, token)
        members = list(Member.objects.of(seat.holder).filter(room=state.match.room_id))
        if not is_unclaimed(seat):
            seat.former_holder = seat.holder.key
        seat.user_id, seat.guest = player.user_id, player.guest
        seat.name = seat.name if player.guest else player.name
        seat.portrait = player.portrait or seat.portrait
        seat.links_used += 1
        seat.save()
        number_namesakes(state.seats, newcomer=seat)
    for member in members:
        move_membership(member=member, player=player)


def may_reissue(state: MatchState, seat: Seat, by: Seat) -> bool:
    """The host may for a guest they invited. Otherwise the seat must be holding play up."""
    match = state.match
    if seat == by or not (seat.user_id or seat.guest) or match.is_over or not match.is_shared:
        return False
    is_gone = state.absentee(by) == seat or seat.has_stand_in
    if by.number != match.host:
        return is_gone and seat.number == match.host
    return is_gone or bool(seat.guest and not match.room_id)


def reissue_seat(*, state: MatchState, seat: Seat, by: Seat) -> None:
    """Take a seat from a browser that is gone. Whoever does so could open its link, and look."""
    with claim_transaction(state) as state:
        match, seat = state.match, state.seats[seat.number]
        if is_unclaimed(seat):
            raise Stale
        if not may_reissue(state, seat, by):
            raise Refused(_("That seat can’t be reissued now."))
        seat.former_holder = seat.holder.key
        seat.user, seat.guest, seat.portrait = None, _NOBODY + secrets.token_hex(16), ""
        seat.links_used += 1
        seat.reissued_at_ply = state.ply if state.rounds else 0
        seat.save()
        match.is_reissued, match.is_rated = True, False
        if state.mover == seat:
            match.waiting_since = timezone.now()
        match.save(update_fields=["is_reissued", "is_rated", "waiting_since"])


def _signer(seat: Seat) -> signing.TimestampSigner:
    # With the holder in it, a link also dies when its guest signs in or gets up.
    salt = f"game.transfers:{seat.match_id}:{seat.number}:{seat.links_used}:{seat.guest}"
    return signing.TimestampSigner(salt=salt)
