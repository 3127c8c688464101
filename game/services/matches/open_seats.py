"""Giving a seat up before the deal. The caller holds the match's lock."""

from game import mina
from game.match_state import MatchState
from game.models import Match, Seat
from game.names import COMPUTER_NAMES
from game.players import Player
from game.services.matches.results import call_off
from game.services.matches.rounds import begin_play
from game.signals import seat_left


def vacate(state: MatchState, seat: Seat) -> None:
    """The host's going closes a waiting table, and anyone else's opens their seat again.

    At a table that a room has seated, the computer takes the seat instead.
    """
    match = state.match
    if match.seating_number:
        level = match.room.level if match.room else mina.DEFAULT_LEVEL
        give_to_computer(state, state.seats[seat.number], level)
        deal_if_ready(state)
        return
    seat_left.send(sender=Match, match=match, player=seat.holder)
    if seat.number == match.host:
        call_off(state, by=seat.number)
    else:
        Seat(id=seat.id, match=match, number=seat.number, is_open=True).save()


def seat_computer(seat: Seat, level: str, seats: list[Seat]) -> None:
    taken = {other.name for other in seats}
    seat.name = next((name for name in COMPUTER_NAMES if name not in taken), COMPUTER_NAMES[0])
    seat.level, seat.is_open = level, False


def give_to_computer(state: MatchState, seat: Seat, level: str) -> None:
    seat_left.send(sender=Match, match=state.match, player=seat.holder)
    seat.holder, seat.cut, seat.cut_by_server = Player(name=""), "", False
    seat_computer(seat, level, state.seats)
    seat.save()
    for other in (other for other in state.seats if other.shares_with == seat.number):
        other.shares_with, other.cut, other.cut_by_server = None, "", False
        seat_computer(other, level, state.seats)
        other.save()


def deal_if_ready(state: MatchState) -> None:
    """After a change of seats. The host must be a person, and a table with none is called off."""
    match, people = state.match, [seat for seat in state.seats if not (seat.level or seat.is_here)]
    if not people:
        call_off(state, by=match.host)
        return
    if state.seats[match.host].level:
        match.host = people[0].number
        match.save(update_fields=["host"])
    if not state.awaited_seats:
        begin_play(state)
