"""Set phrases. A seat keeps only its latest, as a code."""

from django.utils import timezone
from django.utils.translation import gettext as _

from game.models import Phrase, Seat
from game.services.errors import Refused
from game.services.transactions import match_transaction
from game.sittings import Sitting


def say_phrase(*, sitting: Sitting, seat: Seat, phrase: Phrase) -> Sitting:
    with match_transaction(sitting, is_play=False) as sitting:
        if not sitting.match.is_shared:
            raise Refused(_("There is nobody else at this table."))
        if not sitting.may_speak():
            raise Refused(_("With partners, phrases are for between rounds."))
        seat = sitting.seats[seat.number]
        seat.phrase, seat.phrase_at = phrase, timezone.now()
        seat.save(update_fields=["phrase", "phrase_at"])
    return sitting
