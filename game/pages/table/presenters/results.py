"""How a match ended, and the way to a rematch."""

from typing import NamedTuple

from game.models import Match, Seat, Status
from game.pages.table.presenters.seats import names_of, side_names
from game.signals import showing_result
from game.sittings import Sitting
from game.tickets import Ticket


class Ending(NamedTuple):
    verdict: str
    offer: str
    """News of a rematch, if one is under way."""
    ticket: Ticket
    notes: list[str]
    """What other apps have to say of it."""


def ending_for(sitting: Sitting, seat: Seat) -> Ending:
    match, verdict = sitting.match, verdict_of(sitting, seat.number)
    answers = showing_result.send(sender=Match, sitting=sitting, seat=seat)
    notes = [note for _, note in answers if note]
    if rematch := sitting.rematch_for(seat):
        offer = _offer(sitting, seat, rematch.match)
        return Ending(verdict, offer, Ticket(rematch.match.id), notes)
    return Ending(verdict, "", Ticket.for_rematch(match.id, match.rematch_id), notes)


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


def _offer(sitting: Sitting, seat: Seat, rematch: Match) -> str:
    if rematch.status == Status.LIVE:
        return "The rematch has begun."
    if rematch.host == seat.number:
        return "You have offered a rematch."
    return f"{sitting.seats[rematch.host]} offers a rematch."
