from typing import Any

from django import template

from accounts.credit import award_for
from accounts.models import LedgerLine
from game.models import Match, Seat, Status

register = template.Library()


@register.inclusion_tag("accounts/_earned.html")
def credit_earned(match: Match, seat: Seat, rounds: int) -> dict[str, Any]:
    """What a user was paid for a match, or what a guest would keep by signing up."""
    if match.status != Status.COMPLETED:
        return {}
    if seat.user_id:
        return {"paid": LedgerLine.objects.filter(seat=seat).first()}
    return {"offered": award_for(seat, match.rules, rounds)}
