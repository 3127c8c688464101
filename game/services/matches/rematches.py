"""Playing again, after a match or in place of one."""

from django.utils.translation import gettext as _

from game.match_state import MatchState
from game.models import Ending, Match, Seat
from game.services.errors import Refused
from game.services.matches.joining import join_match
from game.services.matches.offers import decline_for_blockers
from game.services.matches.results import end_by_leaving
from game.services.matches.series import carry_wins_to, latest_for, rematch_for, rotated
from game.services.matches.starting import (
    HERE,
    OPEN,
    Entry,
    Setup,
    start_match,
)
from game.services.matches.transactions import match_transaction


def rematch(
    *, state: MatchState, seat: Seat, entry: Entry, level: str = "", rotates: bool = False
) -> Match:
    """The first to ask opens a new table with the same seats, and the others join it.

    With a `level`, the computer's seats change to it. `rotates` changes the partners.
    """
    check_repeatable(state.match)
    setup = Setup.like(state, host=seat)
    if level:
        setup = setup._replace(
            levels=tuple(old if old in (OPEN, HERE) else level for old in setup.levels)
        )
    if rotates and state.match.rules.partners:
        setup = setup.with_partners_rotated()
    # From an old result too, everyone must meet at the one table that is current.
    with match_transaction(latest_for(state, seat.holder)) as state:
        own = state.seat_of(seat.holder)
        if own is None:
            raise Refused(_("You no longer have a seat at this table."))
        if not state.match.is_over:
            raise Refused(_("This match is not over yet."))
        return join_or_start_rematch(state, own, entry, setup)


def restart_match(*, state: MatchState, seat: Seat, entry: Entry) -> Match:
    """Abandon the match, if it is still going, for another like it. Asking again finds that one."""
    if state.match.is_shared:
        raise Refused(_("A shared table can't be restarted. Resign, and then offer a rematch."))
    check_repeatable(state.match)
    setup = Setup.like(state, host=seat)
    with match_transaction(latest_for(state, seat.holder)) as state:
        seat = state.seats[seat.number]
        if not state.match.is_over:
            end_by_leaving(state, seat, Ending.RESTARTED)
        return join_or_start_rematch(state, seat, entry, setup)


def check_repeatable(match: Match) -> None:
    if match.daily_id:
        raise Refused(
            _("A day’s deal has no restart or rematch. You can play it later, for practice.")
        )


def join_or_start_rematch(state: MatchState, seat: Seat, entry: Entry, setup: Setup) -> Match:
    """The caller holds the finished match's lock."""
    match, entry = state.match, entry.as_holder_of(seat)
    offered = rematch_for(state, seat)
    if offered and (match.is_shared or setup.describes(offered)):
        preferred = rotated(seat.number) if offered.match.is_rotated else seat.number
        join_match(state=offered, entry=entry, preferred=preferred)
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
        if rematch.has_shared_device and not rematch.is_shared:
            carry_wins_to(MatchState.load(rematch.id))
        if rematch.is_shared:
            decline_for_blockers(previous=state, offer_id=rematch.id, host=seat.holder)
    return rematch
