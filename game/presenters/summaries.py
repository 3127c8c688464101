"""A match in one line, for lists."""

from typing import NamedTuple

from game.engine import words
from game.models import Match, Seat
from game.sittings import totals_of


class Summary(NamedTuple):
    match: Match
    seat: Seat
    company: str
    score: str
    rounds: int


def summary_of(seat: Seat) -> Summary:
    """Prefetch the match's seats and rounds."""
    match = seat.match
    rules, rounds = match.rules, match.rounds.all()
    totals = totals_of(rounds, rules.sides)
    return Summary(
        match=match,
        seat=seat,
        company=words.listed(str(other) for other in match.seats.all() if other != seat),
        score="–".join(str(totals[side]) for side in rules.sides_from(seat.number)),
        rounds=len(rounds),
    )
