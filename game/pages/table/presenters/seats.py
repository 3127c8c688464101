"""Who sits where, and what everyone can see of them."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine import Rules, View
from game.models import Seat

YOU = "You"

# Clockwise from the viewer.
_PLACES = {
    2: ("bottom", "top"),
    3: ("bottom", "left", "right"),
    4: ("bottom", "left", "top", "right"),
}


class Plate(NamedTuple):
    """A seat's nameplate."""

    number: int
    name: str
    role: str
    place: str
    hand: range
    pile: int
    sweeps: int
    score: int
    is_dealer: bool
    is_to_move: bool
    open_hand: str = ""
    """Only a replay shows another seat's cards."""


def names_of(seats: Sequence[Seat], viewer: int | None = None) -> list[str]:
    return [YOU if seat.number == viewer else str(seat) for seat in seats]


def side_names(rules: Rules, names: Sequence[str]) -> list[str]:
    sides = ([names[seat] for seat in rules.seats_of(side)] for side in range(rules.sides))
    return [" & ".join(sorted(side, key=lambda name: name != YOU)) for side in sides]


def plates_of(
    view: View, seats: Sequence[Seat], names: Sequence[str], scores: Sequence[int]
) -> list[Plate]:
    """The viewer's plate first, and then the others clockwise."""
    rules = view.rules
    clockwise = [*seats[view.seat :], *seats[: view.seat]]
    return [
        Plate(
            number=seat.number,
            name=names[seat.number],
            role=_role(view, seat, place, scores),
            place=place,
            hand=range(view.hand_sizes[seat.number]),
            pile=view.piles[seat.number].bit_count(),
            sweeps=view.sweeps[seat.number],
            score=scores[rules.side_of(seat.number)],
            is_dealer=seat.number == view.dealer,
            is_to_move=seat.number == view.turn and not view.is_over,
        )
        for seat, place in zip(clockwise, _PLACES[rules.players], strict=True)
    ]


def _role(view: View, seat: Seat, place: str, scores: Sequence[int]) -> str:
    if view.rules.partners and place == "bottom":
        us, them = (scores[side] for side in view.rules.sides_from(seat.number))
        return f"Us {us} · Them {them}"
    if view.rules.partners and place == "top":
        return f"partner · {seat.level}" if seat.level else "partner"
    if seat.has_stand_in:
        return "away"
    return seat.level or ("guest" if seat.guest and place != "bottom" else "")
