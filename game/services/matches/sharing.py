"""Who may see a match."""

from django.utils.translation import gettext as _

from game.match_state import MatchState
from game.models import Match, Seat
from game.services.errors import Refused
from game.services.matches.transactions import match_transaction


def share_replay(*, state: MatchState, is_public: bool) -> MatchState:
    with match_transaction(state, is_play=False) as state:
        if not state.match.is_over:
            raise Refused(_("A match can be shared once it is over."))
        if is_public:
            check_revealed(state.match)
        state.match.is_public = is_public
        state.match.save(update_fields=["is_public"])
    return state


def allow_onlookers(*, state: MatchState, seat: Seat, is_allowed: bool) -> MatchState:
    with match_transaction(state, is_play=False) as state:
        match = state.match
        if seat.number != match.host or not match.is_shared or match.room_id:
            raise Refused(_("Only the host of a private, shared table decides who may watch."))
        match.allows_onlookers = is_allowed
        match.save(update_fields=["allows_onlookers"])
    return state


def check_revealed(match: Match) -> None:
    """For a match that is over."""
    if not match.is_revealed:
        raise Refused(
            _(
                "Others can still play these cards. "
                "They stay private until that day is over in every time zone."
            )
        )
