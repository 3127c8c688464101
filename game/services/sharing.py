"""Who may see a finished match."""

from django.utils.translation import gettext as _

from game.models import Match
from game.services.errors import Refused
from game.services.transactions import match_transaction
from game.sittings import Sitting


def share_replay(*, sitting: Sitting, is_public: bool) -> Sitting:
    with match_transaction(sitting, is_play=False) as sitting:
        if not sitting.match.is_over:
            raise Refused("A match can be shared once it is over.")
        if is_public:
            check_revealed(sitting.match)
        sitting.match.is_public = is_public
        sitting.match.save(update_fields=["is_public"])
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
