"""Credit is paid in the transaction that ends a match, and its result says how much."""

from contextlib import suppress
from typing import Any

from django.dispatch import receiver
from django.template.loader import render_to_string

from accounts.credit import services
from accounts.credit.awards import is_paid_for
from accounts.models import LedgerLine
from game.engine import BadRules
from game.match_state import MatchState
from game.models import Seat
from game.signals import match_ended, seat_claimed, showing_result


@receiver(match_ended)
def pay_for_the_match(state: MatchState, **kwargs: Any) -> None:
    services.pay_seats(state=state, seats=state.seats)


@receiver(seat_claimed)
def pay_for_a_guests_match(state: MatchState, seat: Seat, **kwargs: Any) -> None:
    # Nobody can say what a damaged match should pay, and it must not bar signing in.
    with suppress(BadRules):
        services.pay_seats(state=state, seats=[seat])


@receiver(showing_result)
def say_what_was_earned(state: MatchState, seat: Seat, **kwargs: Any) -> str | None:
    """What a user was paid for a match, or what a guest would keep by signing up."""
    if not is_paid_for(seat, state.match, state.rounds):
        return None
    if seat.user_id:
        context: dict[str, Any] = {"paid": LedgerLine.objects.filter(seat=seat).first()}
    else:
        context = {
            "offered": services.award_on_sign_up(state=state, seat=seat),
            "match": state.match,
        }
    return render_to_string("accounts/_earned.html", context)
