"""What a match earns and what credit unlocks. The site's explanation reads these numbers."""

from collections.abc import Iterable
from datetime import timedelta
from fractions import Fraction
from math import floor
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from game.models import PEOPLE, Match, Result, Round, Seat, Status

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

COMPLETION = 10
WIN_BONUS = {"beginner": 5, "casual": 10, "strong": 20, "expert": 40, PEOPLE: 20}
HINTED_SHARE = Fraction(1, 2)
DAILY_DEAL = 5
# For a match so short that its share would round down to nothing.
MINIMUM = 1

# Matches among the same people pay this many times in any one period.
PAID_REPEATS = 5
REPEAT_PERIOD = timedelta(days=1)


class Unlock(NamedTuple):
    preference: str
    value: str
    name: "StrOrPromise"
    credit: int


UNLOCKS = (
    Unlock("back", "indigo", _("Indigo backs"), 50),
    Unlock("felt", "midnight", _("Midnight felt"), 150),
    Unlock("back", "gilt", _("Gilt backs"), 400),
    Unlock("felt", "claret", _("Claret felt"), 1000),
)


def next_unlock(balance: int) -> Unlock | None:
    return next((unlock for unlock in UNLOCKS if unlock.credit > balance), None)


class Award(NamedTuple):
    amount: int
    code: str
    facts: dict[str, int | str]


CAPPED = Award(0, "capped", {"repeats": PAID_REPEATS})


def is_paid_for(seat: Seat, match: Match, rounds: Iterable[Round]) -> bool:
    """Everyone is paid for a match played out. After a forfeit the winners are, if a round was.

    A day's deal pays only for the counted try, of which the database allows a player one.
    """
    if match.daily_id:
        return match.status == Status.COMPLETED and seat.daily_try is not None
    if match.status == Status.COMPLETED:
        return True
    return seat.result == Result.WON and any(round_.points for round_ in rounds)


def award_in(match: Match, seat: Seat) -> Award:
    """What a seat earns, before the daily cap."""
    if match.daily_id:
        return Award(DAILY_DEAL, "daily", {})
    if seat.was_mostly_stand_in:
        return Award(0, "stand_in", {})

    rules, amount, code = match.rules, Fraction(COMPLETION), "completed"
    facts: dict[str, int | str] = {}
    # Whoever holds several seats could have played them all.
    if seat.result == Result.WON and not _holds_several(match, seat):
        facts["opposition"] = seat.opposition
        if seat.stand_in_moves:
            code = "won_with_stand_in"
        elif match.is_reissued:
            code = "won_with_reissue"
        elif seat.is_aided:
            amount += WIN_BONUS[seat.opposition] * HINTED_SHARE
            code = "won_with_hints" if seat.hints_used else "won_with_undo"
        else:
            amount += WIN_BONUS[seat.opposition]
            code = "won"
    if rules.target < rules.usual_target:
        amount *= Fraction(rules.target, rules.usual_target)
        facts |= {"target": rules.target, "usual_target": rules.usual_target}
    return Award(max(floor(amount), MINIMUM), code, facts)


def _holds_several(match: Match, seat: Seat) -> bool:
    return match.has_shared_device and match.seats.filter(shares_with=seat.number).exists()
