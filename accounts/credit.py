"""What a match earns and what credit unlocks. The site's explanation reads these numbers."""

from collections.abc import Iterable, Sized
from datetime import timedelta
from fractions import Fraction
from math import floor
from typing import NamedTuple

from game.engine import Rules
from game.models import MOVES_A_ROUND, PEOPLE, Match, Result, Round, Seat, Status

COMPLETION = 10
WIN_BONUS = {"beginner": 5, "casual": 10, "strong": 20, "expert": 40, PEOPLE: 20}
HINTED_SHARE = Fraction(1, 2)
DAILY_DEAL = 5

# Matches among the same people pay this many times in any one period.
PAID_REPEATS = 5
REPEAT_PERIOD = timedelta(days=1)


class Unlock(NamedTuple):
    preference: str
    value: str
    name: str
    credit: int


UNLOCKS = (
    Unlock("back", "indigo", "Indigo backs", 50),
    Unlock("felt", "midnight", "Midnight felt", 150),
    Unlock("back", "gilt", "Gilt backs", 400),
    Unlock("felt", "claret", "Claret felt", 1000),
)


class Award(NamedTuple):
    amount: int
    reason: str


CAPPED = Award(0, f"Matches among the same people pay {PAID_REPEATS} times a day at most")


def is_paid_for(seat: Seat, match: Match, rounds: Iterable[Round]) -> bool:
    """Everyone is paid for a match played out. After a forfeit the winners are, if a round was.

    A day's deal pays only for the counted try, of which the database allows a player one.
    """
    if match.daily_id:
        return match.status == Status.COMPLETED and seat.daily_try is not None
    if match.status == Status.COMPLETED:
        return True
    return seat.result == Result.WON and any(round_.points for round_ in rounds)


def award_in(match: Match, seat: Seat, rounds: Sized) -> Award:
    """A match may end within a round, which matters for a stand-in's share."""
    if match.daily_id:
        return Award(DAILY_DEAL, "Completed the daily deal")
    is_partial = (match.is_forfeit or match.rules.count_out) and seat.stand_in_moves
    played = match.moves.count() / MOVES_A_ROUND if is_partial else len(rounds)
    return award_for(seat, match.rules, played, is_reissued=match.is_reissued)


def award_for(seat: Seat, rules: Rules, rounds: float, *, is_reissued: bool = False) -> Award:
    """What a seat earns from a match of so many rounds, before the daily cap."""
    if seat.stand_in_moves > rounds * MOVES_A_ROUND / rules.players / 2:
        return Award(0, "The computer played most of this seat")

    amount, reasons = Fraction(COMPLETION), ["Completed a match"]
    if seat.result == Result.WON:
        reasons = [f"Won against {seat.opposition}"]
        if seat.stand_in_moves:
            reasons.append("with no bonus as the computer stood in")
        elif is_reissued:
            reasons.append("with no bonus as a seat was reissued")
        elif seat.is_aided:
            amount += WIN_BONUS[seat.opposition] * HINTED_SHARE
            reasons.append("with hints" if seat.hints_used else "with undo")
        else:
            amount += WIN_BONUS[seat.opposition]
    if rules.target < rules.usual_target:
        amount *= Fraction(rules.target, rules.usual_target)
        reasons.append(f"to {rules.target} instead of {rules.usual_target}")
    return Award(floor(amount), ", ".join(reasons))
