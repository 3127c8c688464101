"""Filling a table's open seats. Play begins when the last is taken."""

from contextlib import suppress

from django.utils.translation import gettext as _

from game.models import Ending, Match, Seat
from game.services.attending import note_table
from game.services.errors import Refused, Stale
from game.services.namesakes import number_namesakes
from game.services.outages import claim_transaction, make_up_for_outage
from game.services.starting import (
    OPEN,
    Entry,
    Setup,
    check_may_play,
    seat_person,
    start_match,
)
from game.services.transactions import match_transaction
from game.services.vacating import deal_if_ready, give_to_computer
from game.sittings import Sitting, rotated


def join_match(*, sitting: Sitting, entry: Entry, preferred: int | None = None) -> None:
    """Seat a person, in their preferred seat if it is open. Joining twice changes nothing."""
    if sitting.match.has_lapsed:
        make_up_for_outage()
    with suppress(Stale), match_transaction(sitting, restarts_wait=True) as sitting:
        seat = sitting.seat_of(entry.player)
        if seat and seat not in sitting.awaited_seats:
            raise Stale
        if seat:
            entry = entry._replace(player=seat.holder)
        elif not sitting.open_seats:
            raise Refused(why_closed(sitting))
        elif sitting.match.is_in_lobby and not sitting.match.attending.present().exists():
            # Their minute would start, and the newcomer could claim the match.
            raise Refused(_("Nobody is at this table just now. You can join once someone is back."))
        check_may_play(entry.player, is_rated=sitting.match.is_rated)
        if sitting.match.has_lapsed:
            raise Refused(_("This rated invitation has waited too long. Ask for a new one."))
        seat = seat or min(sitting.open_seats, key=lambda seat: seat.number != preferred)
        seat_person(seat, entry)
        seat.save()
        number_namesakes(sitting.seats, newcomer=seat)
        note_table(sitting.match, entry.player)
        deal_if_ready(sitting)


def fill_with_computer(*, sitting: Sitting, seat: Seat, level: str) -> Sitting:
    with claim_transaction(sitting) as sitting:
        if not sitting.may_fill(sitting.seats[seat.number]):
            raise Stale
        for awaited in sitting.awaited_seats:
            give_to_computer(sitting, awaited, level)
        deal_if_ready(sitting)
    return sitting


def rematch(
    *, sitting: Sitting, seat: Seat, entry: Entry, level: str = "", rotates: bool = False
) -> Match:
    """The first to ask opens a new table with the same seats, and the others join it.

    With a `level`, the computer's seats change to it. `rotates` changes the partners.
    """
    check_repeatable(sitting.match)
    setup = Setup.like(sitting, host=seat)
    if level:
        setup = setup._replace(levels=tuple(OPEN if old == OPEN else level for old in setup.levels))
    if rotates and sitting.match.rules.partners:
        setup = setup.with_partners_rotated()
    # From an old result too, everyone must meet at the one table that is current.
    with match_transaction(sitting.latest_for(seat.holder)) as sitting:
        own = sitting.seat_of(seat.holder)
        if own is None:
            raise Refused(_("You no longer have a seat at this table."))
        if not sitting.match.is_over:
            raise Refused(_("This match is not over yet."))
        return join_or_start_rematch(sitting, own, entry, setup)


def check_repeatable(match: Match) -> None:
    if match.daily_id:
        raise Refused(
            _("A day’s deal has no restart or rematch. You can practise it on a later day.")
        )


def join_or_start_rematch(sitting: Sitting, seat: Seat, entry: Entry, setup: Setup) -> Match:
    """The caller holds the finished match's lock."""
    match, entry = sitting.match, entry._replace(player=seat.holder)
    offered = sitting.rematch_for(seat)
    if offered and (match.is_shared or setup.describes(offered)):
        preferred = rotated(seat.number) if offered.match.is_rotated else seat.number
        join_match(sitting=offered, entry=entry, preferred=preferred)
        return offered.match

    if match.room and match.room.closed_at:
        setup = setup._replace(room_id=None)
    rematch, earlier = start_match(entry=entry, setup=setup), match.rematch
    if earlier and earlier != rematch and earlier.ending == Ending.CALLED_OFF:
        # Its invitation may have been sent, and should lead to the table that replaces it.
        Match.objects.filter(id=earlier.id).update(rematch=rematch)
    # The players of a rematch that is under way still need their old links to lead to it.
    if earlier is None or earlier.is_over or earlier.has_lapsed:
        match.rematch = rematch
        match.save(update_fields=["rematch"])
    return rematch


def why_closed(sitting: Sitting) -> str:
    """Why a table has no seat for a newcomer."""
    if sitting.awaited_seats:
        return _("Every seat at this table has been given to a member of its room.")
    if not sitting.rounds:
        return _("This table was called off before the first deal.")
    if sitting.match.is_over:
        return _("The match at this table is over.")
    if not sitting.match.is_shared:
        return _("The host gave the open seats to the computer, and the match has begun.")
    if any(seat.level for seat in sitting.seats):
        return _("Other people and the computer have taken every seat, and the match has begun.")
    return _("Someone else has taken the last seat at this table.")
