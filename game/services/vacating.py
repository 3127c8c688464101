"""Giving a seat up before the deal. The caller holds the match's lock."""

from game import mina
from game.models import Match, Member, Seat
from game.names import COMPUTER_NAMES
from game.services.rounds import begin_play, end_match
from game.services.transactions import tell_the_room_of
from game.sittings import Sitting


def vacate(match: Match, seat: Seat) -> None:
    """The host's going closes a waiting table, and anyone else's opens their seat again.

    At a table that a room has seated, the computer takes the seat instead.
    """
    Member.objects.of(seat.holder).filter(table=match).update(table=None)
    tell_the_room_of(match)
    if match.seating:
        sitting = Sitting(match, Seat.objects.load(match))
        level = match.room.level if match.room else mina.DEFAULT_LEVEL
        give_to_computer(sitting, sitting.seats[seat.number], level)
        deal_if_ready(sitting)
    elif seat.number == match.host:
        end_match(match, left_by=seat.number)
    else:
        Seat(id=seat.id, match=match, number=seat.number, is_open=True).save()


def seat_computer(seat: Seat, level: str, seats: list[Seat]) -> None:
    taken = {other.name for other in seats}
    seat.name = next((name for name in COMPUTER_NAMES if name not in taken), COMPUTER_NAMES[0])
    seat.level, seat.is_open = level, False


def give_to_computer(sitting: Sitting, seat: Seat, level: str) -> None:
    Member.objects.of(seat.holder).filter(table=sitting.match).update(table=None)
    seat.user, seat.guest, seat.name, seat.cut, seat.cut_by_server = None, "", "", "", False
    seat_computer(seat, level, sitting.seats)
    seat.save()


def deal_if_ready(sitting: Sitting) -> None:
    """After a change of seats. The host must be a person, and a table with none is called off."""
    match, people = sitting.match, [seat for seat in sitting.seats if not seat.level]
    if not people:
        end_match(match, left_by=match.host)
        return
    if sitting.seats[match.host].level:
        match.host = people[0].number
        match.save(update_fields=["host"])
    if not sitting.awaited_seats:
        begin_play(sitting)
