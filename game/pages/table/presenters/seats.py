"""Who sits where, and what everyone can see of them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.engine.scoring import sure_points
from game.engine.views import AnyView, View
from game.models import Seat
from game.names import COMPUTER_NAMES
from game.pages.table.presenters.felt import Pile, bottom_seat
from game.wording.levels import level_name
from game.wording.scoring import count_of_sweeps
from game.wording.text import You

# By seat, for people who have chosen none.
_USUAL_PORTRAITS = ("JH", "QD", "KC", "QC")


class Avatar(NamedTuple):
    side: int
    """Counted from the viewer's. It picks the colour, so partners share one."""
    computer: str
    """The name of a computer player's own portrait."""
    court: str
    """The card that stands for a person."""


class Who(NamedTuple):
    name: str
    avatar: Avatar
    role: str
    level: str
    rating: int | None
    dealer: str
    is_to_move: bool


class Points(NamedTuple):
    seat: int
    total: int
    opens_sheet: bool


class Plate(NamedTuple):
    """A seat's nameplate."""

    number: int
    name: str
    avatar: Avatar
    role: str
    level: str
    """A computer's level, or that a person is a guest."""
    rating: int | None
    hand: range
    pile: Pile
    score: int
    """From the rounds that are over."""
    banked: int
    """The points of this round that its side is sure of."""
    is_own: bool
    dealer: str
    is_to_move: bool
    opens_sheet: bool
    """While the round lasts, a tap on the score shows the points so far."""
    series_wins: int | None
    open_hand: str = ""
    """Only a replay shows another seat's cards."""

    @property
    def who(self) -> Who:
        return Who(
            self.name,
            self.avatar,
            self.role,
            self.level,
            self.rating,
            self.dealer,
            self.is_to_move,
        )

    @property
    def points(self) -> Points:
        return Points(self.number, self.score + self.banked, self.opens_sheet)


def avatar_of(seat: Seat, side: int) -> Avatar:
    if seat.level and seat.name in COMPUTER_NAMES:
        return Avatar(side, seat.name.lower(), "")
    return Avatar(side, "", seat.portrait or _USUAL_PORTRAITS[seat.number])


def plates_of(
    view: AnyView, seats: Sequence[Seat], names: Sequence[str], scores: Sequence[int]
) -> list[Plate]:
    """The viewer's plate first, and then the others clockwise."""
    rules, banked = view.rules, sure_points(view)
    plates, bottom, match = [], bottom_seat(view), seats[0].match
    # Onlookers, and those who are sent the replay, are told nobody's rating.
    shows_ratings = match.is_rated and not match.is_over and isinstance(view, View)
    for step, seat in enumerate([*seats[bottom:], *seats[:bottom]]):
        number, side = seat.number, rules.side_of(seat.number)
        sweeps = view.sweeps[number] if rules.in_force.sweeps else 0
        plates.append(
            Plate(
                number=number,
                name=names[number],
                avatar=avatar_of(seat, step % rules.sides),
                role=_role(seat, is_partner=step == rules.sides),
                level=level_name(seat.level)
                or (_("guest") if seat.guest and step and not match.has_shared_device else ""),
                rating=seat.rating if shows_ratings else None,
                hand=range(view.hand_sizes[number]),
                pile=Pile(
                    view.piles[number].bit_count(),
                    sweeps,
                    count_of_sweeps(rules, sweeps) if sweeps else "",
                ),
                score=scores[side],
                banked=0 if view.is_over else banked[side],
                is_own=not step,
                dealer=_dealer(names[number]) if number == view.dealer else "",
                is_to_move=number == view.turn and not view.is_over,
                opens_sheet=not view.is_over,
                series_wins=seat.series_wins,
            )
        )
    return plates


def _dealer(name: str) -> str:
    return pgettext("said of the reader", "dealer") if isinstance(name, You) else _("dealer")


def _role(seat: Seat, *, is_partner: bool) -> str:
    if seat.has_stand_in:
        return _("partner, away") if is_partner else _("away")
    return _("partner") if is_partner else ""
