"""An offer to play again is a waiting table.

A rematch asks the people of the match before it, and a challenge asks one of them.
"""

from contextlib import suppress
from uuid import UUID

from game.match_state import MatchState
from game.models import Block, Seat, Status
from game.players import Player
from game.services.errors import Stale
from game.services.matches.results import call_off
from game.services.matches.transactions import load_for_update, match_transaction


def yet_to_answer(offer: MatchState, previous: MatchState) -> list[Seat]:
    """By their seats in the earlier match."""
    people = (seat for seat in previous.seats if seat.user_id or seat.guest)
    return [
        seat
        for seat in people
        if offer.match.challenged_id in (None, seat.id)
        and seat.declined_id != offer.match.id
        and not offer.seat_of(seat.holder)
    ]


def decline(*, previous: MatchState, seat: Seat, offer_id: UUID) -> None:
    """The table closes once nobody is left to play its host. Until then the seat stays open."""
    with suppress(Stale), match_transaction(previous, is_play=False) as previous:
        if previous.match.rematch_id != offer_id and not seat.challenges.filter(id=offer_id):
            raise Stale
        offer, seat = load_for_update(offer_id), previous.seats[seat.number]
        if offer.match.status != Status.WAITING or seat not in yet_to_answer(offer, previous):
            raise Stale
        seat.declined = offer.match
        seat.save(update_fields=["declined"])
        seated = sum(bool(one.user_id or one.guest) for one in offer.seats)
        if seated == 1 and not yet_to_answer(offer, previous):
            call_off(offer, by=None)


def decline_for_blockers(*, previous: MatchState, offer_id: UUID, host: Player) -> None:
    """Whoever has blocked its host is not asked."""
    blocks = Block.objects.of(host).select_related("blocker")
    blockers = {block.blocker.holder.key for block in blocks}
    for seat in previous.seats:
        if seat.holder.key in blockers - {""}:
            decline(previous=previous, seat=seat, offer_id=offer_id)
