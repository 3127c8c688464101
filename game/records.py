"""A match as JSON data that anyone can check. See docs/fair-deal.md."""

from collections.abc import Sequence
from typing import Any

from django.utils import translation

from game.engine.shuffle import join_cuts
from game.models import Match, Seat

FORMAT = 1


def record_of(match: Match, notations: Sequence[str] | None = None) -> dict[str, Any]:
    """The secret, the cuts and the decks are left out until the match `is_revealed`.

    A caller who has read the moves already can pass their `notations`.
    """
    seats = match.seats.all()
    moves = list(match.moves.values_list("notation", flat=True) if notations is None else notations)
    return {
        "format": FORMAT,
        "rules": {
            name: value for name, value in match.rules.as_dict().items() if name in match.settings
        },
        "seal": match.seal,
        **({"secret": match.secret} if match.is_revealed else {}),
        **({"cut": join_cuts(seat.cut for seat in seats)} if match.is_revealed else {}),
        "seats": [_seat(seat, with_cut=match.is_revealed) for seat in seats],
        "rounds": [
            {
                "dealer": round_.dealer,
                **({"deck": round_.deck.split()} if match.is_revealed else {}),
                "moves": moves[round_.plies.start : round_.plies.stop],
                "points": round_.points,
            }
            for round_ in match.rounds.all()
        ],
        "winner": match.winner,
        **({"forfeited_by": match.left_by} if match.is_forfeit else {}),
        **({"rated": True} if match.is_rated else {}),
        **({"daily": match.daily_id.isoformat()} if match.daily_id else {}),
    }


def _seat(seat: Seat, *, with_cut: bool) -> dict[str, str]:
    details = {"cut": seat.cut if with_cut else "", "level": seat.level}
    # A record is the same whoever asks for it.
    with translation.override(None):
        return {"name": str(seat), **{name: value for name, value in details.items() if value}}
