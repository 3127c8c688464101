"""Who sits where, and what everyone can see of them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.engine.scoring import sure_points
from game.engine.views import AnyView
from game.models import Seat
from game.names import COMPUTER_NAMES
from game.pages.table.presenters.felt import Pile, bottom_seat
from game.wording.levels import level_name


class Avatar(NamedTuple):
    side: int
    """Counted from the viewer's. It picks the colour, so partners share one."""
    portrait: str
    """A computer player's. People have initials."""
    initials: str


class Who(NamedTuple):
    name: str
    avatar: Avatar
    role: str
    level: str
    is_dealer: bool
    is_to_move: bool


class Points(NamedTuple):
    score: int
    banked: int


class Plate(NamedTuple):
    """A seat's nameplate."""

    number: int
    name: str
    avatar: Avatar
    role: str
    level: str
    """A computer's level, or that a person is a guest."""
    hand: range
    pile: Pile
    score: int
    banked: int
    """The points of this round that its side is sure of."""
    is_own: bool
    is_dealer: bool
    is_to_move: bool
    open_hand: str = ""
    """Only a replay shows another seat's cards."""

    @property
    def who(self) -> Who:
        return Who(self.name, self.avatar, self.role, self.level, self.is_dealer, self.is_to_move)

    @property
    def points(self) -> Points:
        return Points(self.score, self.banked)


def avatar_of(seat: Seat, side: int) -> Avatar:
    if seat.level and seat.name in COMPUTER_NAMES:
        return Avatar(side, seat.name.lower(), "")
    first_letters = (next(filter(str.isalnum, word), "") for word in str(seat).split())
    return Avatar(side, "", "".join(first_letters).upper()[:2])


def plates_of(
    view: AnyView, seats: Sequence[Seat], names: Sequence[str], scores: Sequence[int]
) -> list[Plate]:
    """The viewer's plate first, and then the others clockwise."""
    rules, banked = view.rules, sure_points(view.rules, view.piles, view.sweeps)
    plates, bottom = [], bottom_seat(view)
    for step, seat in enumerate([*seats[bottom:], *seats[:bottom]]):
        number, side = seat.number, rules.side_of(seat.number)
        plates.append(
            Plate(
                number=number,
                name=names[number],
                avatar=avatar_of(seat, step % rules.sides),
                role=_role(seat, is_partner=step == rules.sides),
                level=level_name(seat.level) or (_("guest") if seat.guest and step else ""),
                hand=range(view.hand_sizes[number]),
                pile=Pile(view.piles[number].bit_count(), view.sweeps[number] * rules.sweeps),
                score=scores[side],
                banked=0 if view.is_over else banked[side],
                is_own=not step,
                is_dealer=number == view.dealer,
                is_to_move=number == view.turn and not view.is_over,
            )
        )
    return plates


def _role(seat: Seat, *, is_partner: bool) -> str:
    if seat.has_stand_in:
        return _("partner, away") if is_partner else _("away")
    return _("partner") if is_partner else ""
