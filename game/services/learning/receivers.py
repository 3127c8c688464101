from typing import Any

from django.dispatch import receiver

from game.match_state import MatchState, margin_of
from game.models import Seat
from game.services.matches.results import end_by_play
from game.signals import round_ended


@receiver(round_ended)
def finish_a_daily_deal(state: MatchState, **kwargs: Any) -> None:
    """It is one round, even if that is tied."""
    if state.match.daily_id:
        points = state.rounds[-1].points or []
        for seat in state.seats:
            seat.margin = margin_of(points, seat.number)
        Seat.objects.bulk_update(state.seats, ["margin"])
        if not state.seats[0].margin:
            end_by_play(state, winner=None)
