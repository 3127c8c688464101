"""Who is told of what at a shared table."""

from typing import Any

from django.dispatch import receiver

from game import engine
from game.match_state import MatchState
from game.models import Ending, Match, News, Seat, Status
from game.players import Player
from game.services.alerts.seats import alert_seat, mark_seen
from game.signals import match_ended, round_ended, seat_taken, turn_began


@receiver(seat_taken)
def tell_the_host(match: Match, player: Player, **kwargs: Any) -> None:
    if match.status != Status.WAITING or not match.is_shared or match.seating_number:
        return
    seats = Seat.objects.load(match)
    if not seats[match.host].is_held_by(player):
        alert_seat(seat=seats[match.host], news=News.JOINED, seats=seats)


@receiver(turn_began)
def tell_whoever_is_next(state: MatchState, **kwargs: Any) -> None:
    """That is the next person. The computer plays only once some browser asks it to."""
    if not state.match.is_shared:
        return
    seats, turn, player = state.seats, state.replay.state.turn, _note_who_played(state)
    people = (seat for seat in (*seats[turn:], *seats[:turn]) if not seat.is_computer_played)
    if (seat := next(people, None)) and seats[seat.device] != player:
        is_lead = state.ply == 0 and seat.number == turn
        alert_seat(seat=seats[seat.device], news=News.LEAD if is_lead else News.TURN, seats=seats)


@receiver(round_ended)
def tell_of_the_round(state: MatchState, **kwargs: Any) -> None:
    """Anyone can deal the next, and whoever played last may not."""
    if state.match.is_shared and engine.score_round(state.replay.state).winner is None:
        player = _note_who_played(state)
        for seat in state.seats:
            if seat != player and not seat.has_stand_in:
                alert_seat(seat=seat, news=News.ROUND_OVER, seats=state.seats)


@receiver(match_ended)
def tell_of_the_end(state: MatchState, **kwargs: Any) -> None:
    match = state.match
    if not (match.is_shared and state.rounds):
        return
    player = _note_who_played(state) if match.ending == Ending.PLAYED_OUT else None
    for seat in state.seats:
        if seat != player and seat.number != match.left_by:
            alert_seat(seat=seat, news=News.MATCH_OVER, seats=state.seats)


def _note_who_played(state: MatchState) -> Seat | None:
    """The person who has just moved, and so has come back."""
    turns = state.replay.turns
    if not turns or (seat := state.seats[state.seats[turns[-1].seat].device]).is_computer_played:
        return None
    mark_seen(seat=seat)
    return seat
