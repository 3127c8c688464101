"""Who may see a finished match."""

from game.services.errors import Refused
from game.services.transactions import match_transaction
from game.sittings import Sitting


def share_replay(*, sitting: Sitting, is_public: bool) -> Sitting:
    with match_transaction(sitting, is_play=False) as sitting:
        if not sitting.match.is_over:
            raise Refused("A match can be shared once it is over.")
        sitting.match.is_public = is_public
        sitting.match.save(update_fields=["is_public"])
    return sitting
