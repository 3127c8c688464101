"""A match in one line, for lists."""

from typing import NamedTuple

from game.engine import words
from game.models import Match, Seat
from game.sittings import totals_of


class Summary(NamedTuple):
    match: Match
    seat: Seat
    rivals: str
    score: str
    margin: int
    rounds: int


def summary_of(seat: Seat) -> Summary:
    """Makes no query for a seat from `for_listing`."""
    match = seat.match
    rules, rounds = match.rules, match.rounds.all()
    totals = totals_of(rounds, rules.sides)
    own, *others = (totals[side] for side in rules.sides_from(seat.number))
    side = rules.seats_of(rules.side_of(seat.number))
    rivals = (other for other in match.seats.all() if other.number not in side)
    return Summary(
        match=match,
        seat=seat,
        rivals=words.listed(map(str, rivals)),
        score="–".join(map(str, [own, *others])),
        margin=own - max(others),
        rounds=len(rounds),
    )
