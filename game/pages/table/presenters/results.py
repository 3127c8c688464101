"""How a match ended, and the way to a rematch."""

from itertools import pairwise
from typing import NamedTuple

from game import mina
from game.models import Match, Result, Seat, Status
from game.pages.table.presenters.seats import Avatar, avatar_of, names_of, side_names
from game.signals import showing_result
from game.sittings import Sitting, totals_of
from game.tickets import Ticket


class SideByRound(NamedTuple):
    side: str
    points: list[int]
    total: int


class Ending(NamedTuple):
    verdict: str
    winners: list[Avatar]
    rounds: list[SideByRound]
    """The viewer's side first. Empty if no round was finished."""
    next_level: str
    """The level to try, after a win against the computer."""
    offer: str
    """News of a rematch, if one is under way."""
    ticket: Ticket
    notes: list[str]
    """What other apps have to say of it."""


def ending_for(sitting: Sitting, seat: Seat) -> Ending:
    match, rules, rematch = sitting.match, sitting.match.rules, sitting.rematch_for(seat)
    order, totals = rules.sides_from(seat.number), totals_of(sitting.rounds, rules.sides)
    sides = side_names(rules, names_of(sitting.seats, seat.number))
    points = [round_.points for round_ in sitting.rounds if round_.points]
    answers = showing_result.send(sender=Match, sitting=sitting, seat=seat)
    return Ending(
        verdict=verdict_of(sitting, seat.number),
        winners=[
            avatar_of(winner, order.index(side))
            for winner in sitting.seats
            if (side := rules.side_of(winner.number)) == match.winner
        ],
        rounds=[
            SideByRound(sides[side], [row[side] for row in points], totals[side])
            for side in order
            if points
        ],
        next_level="" if rematch or match.is_shared else _next_level(seat),
        offer=_offer(sitting, seat, rematch.match) if rematch else "",
        ticket=Ticket(rematch.match.id)
        if rematch
        else Ticket.for_rematch(match.id, match.rematch_id),
        notes=[note for _, note in answers if note],
    )


def verdict_of(sitting: Sitting, viewer: int | None = None) -> str:
    match, names = sitting.match, names_of(sitting.seats, viewer)
    if match.winner is not None:
        verb = "win" if match.rules.partners or match.winner == viewer else "wins"
        return f"{side_names(match.rules, names)[match.winner]} {verb}"
    if match.left_by is None:
        return "This match was closed"
    if match.timed_out:
        who = "you were" if match.left_by == viewer else f"{names[match.left_by]} was"
        return f"Ended while {who} away"
    return f"{names[match.left_by]} {'resigned' if match.is_shared else 'left this match'}"


def _next_level(seat: Seat) -> str:
    above = dict(pairwise(mina.LEVELS))
    return above.get(seat.opposition, "") if seat.result == Result.WON else ""


def _offer(sitting: Sitting, seat: Seat, rematch: Match) -> str:
    if rematch.status == Status.LIVE:
        return "The rematch has begun."
    if rematch.host == seat.number:
        return "You have offered a rematch."
    return f"{sitting.seats[rematch.host]} offers a rematch."
