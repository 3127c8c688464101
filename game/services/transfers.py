"""Moving a seat to another browser, by a link that works once."""

import secrets
from contextlib import suppress
from datetime import timedelta

from django.core import signing
from django.utils import timezone
from django.utils.translation import gettext as _

from game.models import Member, Seat
from game.players import Player
from game.services.errors import Refused, Stale
from game.services.namesakes import number_namesakes
from game.services.outages import claim_transaction
from game.services.rooms import move_membership
from game.services.transactions import match_transaction
from game.sittings import Sitting

LINK_LIFETIME = timedelta(hours=1)
# In place of a guest's digest, while a reissued seat waits for its link to be opened.
_NOBODY = "reissued:"


def link_token(seat: Seat) -> str:
    """It names how many links the seat has used, so that using one spends them all."""
    return _signer(seat).sign(str(seat.number))


def seat_for_token(sitting: Sitting, token: str) -> Seat:
    for seat in sitting.seats:
        try:
            _signer(seat).unsign(token, max_age=LINK_LIFETIME)
        except signing.SignatureExpired:
            raise Refused(_("This link is over an hour old. Please make another.")) from None
        except signing.BadSignature:
            continue
        if sitting.match.is_over:
            raise Refused(_("The match at this table is over."))
        return seat
    raise Refused(_("This link has been used, or a newer one has replaced it."))


def is_unclaimed(seat: Seat) -> bool:
    return seat.guest.startswith(_NOBODY)


def is_fresh(sitting: Sitting, token: str) -> bool:
    try:
        seat_for_token(sitting, token)
    except Refused:
        return False
    return True


def may_send(sitting: Sitting, seat: Seat, viewer: Seat) -> bool:
    """Whether the viewer is given a reissued seat's link."""
    is_hosts_business = sitting.match.host in (seat.number, viewer.number)
    return is_unclaimed(seat) and is_hosts_business and not sitting.match.is_over


def move_seat(*, sitting: Sitting, token: str, player: Player) -> None:
    """The seat's new holder also takes the old one's place in the room, unless it was reissued."""
    members: list[Member] = []
    with suppress(Stale), match_transaction(sitting, is_play=False) as sitting:
        if sitting.seat_of(player):
            raise Stale
        seat = seat_for_token(sitting, token)
        members = list(Member.objects.of(seat.holder).filter(room=sitting.match.room_id))
        if not is_unclaimed(seat):
            seat.former_holder = seat.holder.key
        seat.user_id, seat.guest = player.user_id, player.guest
        seat.name = seat.name if player.guest else player.name
        seat.links_used += 1
        seat.save()
        number_namesakes(sitting.seats, newcomer=seat)
    for member in members:
        move_membership(member=member, player=player)


def reissue_seat(*, sitting: Sitting, seat: Seat, by: Seat) -> None:
    """Take a seat from a browser that is gone. Whoever does so could open its link, and look."""
    with claim_transaction(sitting) as sitting:
        match, seat = sitting.match, sitting.seats[seat.number]
        if is_unclaimed(seat):
            raise Stale
        if not sitting.may_reissue(seat, by):
            raise Refused(_("That seat can’t be reissued now."))
        seat.former_holder = seat.holder.key
        seat.user, seat.guest = None, _NOBODY + secrets.token_hex(16)
        seat.links_used += 1
        seat.reissued_at_ply = sitting.ply if sitting.rounds else 0
        seat.save()
        match.is_reissued, match.is_rated = True, False
        if sitting.mover == seat:
            match.waiting_since = timezone.now()
        match.save(update_fields=["is_reissued", "is_rated", "waiting_since"])


def _signer(seat: Seat) -> signing.TimestampSigner:
    # With the holder in it, a link also dies when its guest signs in or gets up.
    salt = f"game.transfers:{seat.match_id}:{seat.number}:{seat.links_used}:{seat.guest}"
    return signing.TimestampSigner(salt=salt)
