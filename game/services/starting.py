"""Starting a match."""

import secrets
from typing import NamedTuple

from django.db import transaction

from game import mina
from game.engine import Rules
from game.games import game_of
from game.models import UNFINISHED, Match, Seat, SpentTicket, Status
from game.names import COMPUTER_NAMES
from game.services.rounds import begin_play
from game.sittings import Sitting
from game.tickets import Ticket, tickets_from
from game.visitors import Player


class Setup(NamedTuple):
    """What is played, and against whom."""

    rules: Rules = Rules()
    levels: tuple[str, ...] = (mina.DEFAULT_LEVEL,)
    """For each seat after the host's."""


class Entry(NamedTuple):
    """A person coming to a table, with what their form carried."""

    player: Player
    ticket: str = ""
    cut: str = ""


@transaction.atomic
def start_match(*, entry: Entry, setup: Setup) -> Match:
    """Start a match or, if this form has started one that is still going, return that."""
    tickets = tickets_from(entry.ticket)
    while True:
        ticket = next(tickets)
        _, is_unspent = SpentTicket.objects.get_or_create(id=ticket.match_id)
        if is_unspent:
            return _create_match(ticket, entry, setup)
        held = Seat.objects.held_by(entry.player)
        if seat := held.filter(match=ticket.match_id, match__status__in=UNFINISHED).first():
            return seat.match


def seat_person(seat: Seat, entry: Entry) -> None:
    seat.user_id, seat.guest, seat.name = entry.player
    seat.cut, seat.cut_by_server = entry.cut or secrets.token_hex(16), not entry.cut


def _create_match(ticket: Ticket, entry: Entry, setup: Setup) -> Match:
    match = Match.objects.create(
        id=ticket.match_id,
        secret=ticket.secret,
        settings=setup.rules.as_dict(),
        game=game_of(setup.rules),
        status=Status.WAITING,
    )
    seats = [Seat(match=match, number=0)]
    seat_person(seats[0], entry)
    for level, name in zip(setup.levels, COMPUTER_NAMES, strict=False):
        seats.append(Seat(match=match, number=len(seats), level=level, name=name))
    begin_play(Sitting(match, Seat.objects.bulk_create(seats)))
    return match
