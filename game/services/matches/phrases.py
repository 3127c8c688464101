"""Set phrases. A seat keeps only its latest, as a code."""

from django.utils import timezone
from django.utils.translation import gettext as _

from game.match_state import MatchState
from game.models import Phrase, Seat
from game.services.errors import Refused
from game.services.matches.transactions import match_transaction


def may_speak(state: MatchState) -> bool:
    """Partners could signal with a phrase, so they get none while cards are in hand."""
    return state.match.is_shared and not (state.match.rules.partners and state.mover)


def say_phrase(*, state: MatchState, seat: Seat, phrase: Phrase) -> MatchState:
    with match_transaction(state, is_play=False) as state:
        if not state.match.is_shared:
            raise Refused(_("There is nobody else at this table."))
        if not may_speak(state):
            raise Refused(_("With partners, phrases are for between rounds."))
        seat = state.seats[seat.number]
        seat.phrase, seat.phrase_at = phrase, timezone.now()
        seat.save(update_fields=["phrase", "phrase_at"])
    return state
