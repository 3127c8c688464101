"""Starting a match."""

import secrets
from datetime import timedelta
from typing import Any, NamedTuple, Self
from uuid import UUID

from django.contrib.auth import get_user_model
from django.db import transaction
from django.utils.translation import gettext as _

from game import mina
from game.engine import Rules
from game.games import game_of, playable
from game.match_state import MatchState
from game.models import IDLE_LIMITS, LOBBY_ID, UNFINISHED, Match, Seat, SpentTicket, Status
from game.models.matches import STRANGERS_LIMIT
from game.players import Player
from game.services.errors import RatedMatchUnfinished, Refused
from game.services.matches.namesakes import number_namesakes
from game.services.matches.open_seats import seat_computer
from game.services.matches.rounds import begin_play
from game.services.matches.series import rotated
from game.signals import seat_taken
from game.tickets import Ticket, tickets_from

# In place of a level, this leaves a seat open for a person.
OPEN = "open"
# And this seats a person at the host's device.
HERE = "here"
RATED_RULES = Rules()


class Setup(NamedTuple):
    """What is played, and against whom."""

    rules: Rules = Rules()
    levels: tuple[str, ...] = (mina.DEFAULT_LEVEL,)
    """For each seat but the host's."""
    host: int = 0
    # These two count only where a seat is left open.
    hints_allowed: bool = False
    idle_limit: timedelta | None = None
    is_rated: bool = False
    room_id: UUID | None = None
    is_listed: bool = False
    is_rotated: bool = False
    names: tuple[str, ...] = ()
    """Beside `levels`, if anyone is `HERE`."""
    device: int | None = None
    """The seat whose device they are at, if it is not the host's."""
    challenged_id: int | None = None

    @classmethod
    def like(cls, state: MatchState, host: Seat) -> Self:
        match = state.match
        others = [seat for seat in state.seats if seat != host]
        levels = tuple(seat.level or (HERE if seat.is_here else OPEN) for seat in others)
        devices = [seat.device for seat in others if seat.is_here]
        return cls(
            rules=playable(match.rules),
            levels=levels,
            names=tuple(seat.name if seat.is_here else "" for seat in others if devices),
            device=next((number for number in devices if number != host.number), None),
            host=host.number,
            hints_allowed=match.hints_allowed,
            idle_limit=match.idle_limit,
            is_rated=match.is_rated,
            # Against the computer alone it can be restarted, so it is no table for standings.
            room_id=match.room_id if OPEN in levels else None,
        )

    def for_strangers(self) -> Self:
        return self._replace(room_id=LOBBY_ID, is_listed=True, idle_limit=STRANGERS_LIMIT)

    def with_partners_rotated(self) -> Self:
        others = [number for number in range(self.rules.players) if number != self.host]
        order = sorted(range(len(others)), key=lambda place: rotated(others[place]))
        return self._replace(
            levels=tuple(self.levels[place] for place in order),
            names=tuple(self.names[place] for place in order if self.names),
            host=rotated(self.host),
            device=self.device and rotated(self.device),
            is_rotated=True,
        )

    def describes(self, state: MatchState) -> bool:
        """Whether a match is the one that this would have started."""
        match = state.match
        started = self.like(state, state.seats[match.host])
        started = started._replace(
            is_listed=match.is_listed,
            is_rotated=match.is_rotated,
            challenged_id=match.challenged_id,
        )
        if OPEN in self.levels:
            return started == self._replace(idle_limit=self.idle_limit or min(IDLE_LIMITS))
        return (
            started._replace(hints_allowed=self.hints_allowed, idle_limit=self.idle_limit) == self
        )


class Entry(NamedTuple):
    """A person coming to a table, with what their form carried."""

    player: Player
    ticket: str = ""
    cut: str = ""

    def as_holder_of(self, seat: Seat) -> Self:
        """Under the name that they have at that seat."""
        portrait = self.player.portrait or seat.portrait
        return self._replace(player=seat.holder._replace(portrait=portrait))


@transaction.atomic
def start_match(*, entry: Entry, setup: Setup) -> Match:
    """Start a match or, if this form has started the same one already, return that."""
    tickets = tickets_from(entry.ticket)
    while True:
        ticket = next(tickets)
        _, is_unspent = SpentTicket.objects.get_or_create(id=ticket.match_id)
        if is_unspent:
            if setup.is_rated:
                _check_rated(entry.player, setup)
            return _create_match(ticket, entry, setup)
        held = Seat.objects.of(entry.player)
        seat = held.filter(match=ticket.match_id, match__status__in=UNFINISHED).first()
        if seat and setup.describes(MatchState.load(seat.match_id)):
            return seat.match


def check_may_play(player: Player, *, is_rated: bool) -> None:
    if is_rated and not player.user_id:
        raise Refused(_("Sign in to play a rated match."))


def _check_rated(player: Player, setup: Setup) -> None:
    check_may_play(player, is_rated=True)
    if setup.rules != RATED_RULES or setup.hints_allowed:
        raise Refused(_("A rated match is Classic to 21, with no house rules and no hints."))
    if HERE in setup.levels:
        raise Refused(_("A match at one device can’t be rated."))
    if OPEN in setup.levels:
        return
    # She waits for ever, so a match that is going badly could be left for another.
    get_user_model().objects.select_for_update(no_key=True).filter(pk__in=[player.user_id]).first()
    if unfinished := Seat.objects.of(player).rated_against_computer().first():
        raise RatedMatchUnfinished(unfinished.match)


def seat_person(seat: Seat, entry: Entry) -> None:
    seat.holder = entry.player
    seat.cut, seat.cut_by_server = entry.cut or secrets.token_hex(16), not entry.cut
    seat.is_open = False


def create_table(rules: Rules, **fields: Any) -> tuple[Match, list[Seat]]:
    """A waiting match, and its empty seats for the caller to fill and save."""
    match = Match.objects.create(
        settings=rules.as_dict(), game=game_of(rules), status=Status.WAITING, **fields
    )
    return match, [Seat(match=match, number=number) for number in range(rules.players)]


def _create_match(ticket: Ticket, entry: Entry, setup: Setup) -> Match:
    is_shared = OPEN in setup.levels
    match, seats = create_table(
        setup.rules,
        id=ticket.match_id,
        secret=ticket.secret,
        host=setup.host,
        hints_allowed=setup.hints_allowed if is_shared else not setup.is_rated,
        is_shared=is_shared,
        has_shared_device=HERE in setup.levels,
        is_rated=setup.is_rated,
        room_id=setup.room_id if is_shared else None,
        is_listed=setup.is_listed,
        is_rotated=setup.is_rotated,
        challenged_id=setup.challenged_id,
        idle_limit=(setup.idle_limit or min(IDLE_LIMITS)) if is_shared else None,
    )
    seat_person(seats[setup.host], entry)
    others = [seat for seat in seats if seat.number != setup.host]
    for place, (seat, level) in enumerate(zip(others, setup.levels, strict=True)):
        if level == OPEN:
            seat.is_open = True
        elif level == HERE:
            seat_person(seat, Entry(Player(name=setup.names[place])))
            seat.shares_with = setup.host if setup.device is None else setup.device
        else:
            seat_computer(seat, level, seats)
    Seat.objects.bulk_create(seats)
    if match.has_shared_device:
        number_namesakes(seats, newcomer=seats[-1])
    seat_taken.send(sender=Match, match=match, player=entry.player)
    if not is_shared:
        begin_play(MatchState(match, seats))
    return match
