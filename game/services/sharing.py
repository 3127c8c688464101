"""Who may see a match."""

from django.utils.translation import gettext as _

from game.models import Match, Seat
from game.services.errors import Refused
from game.services.transactions import match_transaction
from game.sittings import Sitting


def share_replay(*, sitting: Sitting, is_public: bool) -> Sitting:
    with match_transaction(sitting, is_play=False) as sitting:
        if not sitting.match.is_over:
            raise Refused(_("A match can be shared once it is over."))
        if is_public:
            check_revealed(sitting.match)
        sitting.match.is_public = is_public
        sitting.match.save(update_fields=["is_public"])
    return sitting


def allow_onlookers(*, sitting: Sitting, seat: Seat, is_allowed: bool) -> Sitting:
    with match_transaction(sitting, is_play=False) as sitting:
        match = sitting.match
        if seat.number != match.host or not match.is_shared or match.room_id:
            raise Refused(_("Only the host of a private, shared table decides who may watch."))
        match.allows_onlookers = is_allowed
        match.save(update_fields=["allows_onlookers"])
    return sitting


def check_revealed(match: Match) -> None:
    """For a match that is over."""
    if not match.is_revealed:
        raise Refused(
            _(
                "Others can still play these cards. "
                "They stay private until that date has ended everywhere."
            )
        )
