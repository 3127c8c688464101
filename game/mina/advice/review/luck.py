"""A result, split into what the players' choices did and what the cards did."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.engine import Rules
from game.mina.advice.review.grades import Grade
from game.mina.evaluation.prices import lead_of


class Split(NamedTuple):
    """Points of one seat's lead, each to a tenth. The four parts add up to the margin."""

    own: float
    partner: float
    opponents: float
    luck: float

    @property
    def play(self) -> float:
        return round(self.own + self.partner + self.opponents, 1)

    @property
    def margin(self) -> float:
        return round(sum(self), 1)


def split_of(rules: Rules, seat: int, points: Sequence[int], grades: Iterable[Grade]) -> Split:
    """`points` are by side, and `grades` are everyone's in the rounds that scored them."""
    side = rules.side_of(seat)
    own = partner = opponents = 0.0
    for grade in grades:
        if grade.seat == seat:
            own -= grade.cost
        elif rules.side_of(grade.seat) == side:
            partner -= grade.cost
        else:
            # The sides' leads add up to nothing, so the others share what one gives away.
            opponents += grade.cost / (rules.sides - 1)
    own, partner, opponents = (round(part, 1) for part in (own, partner, opponents))
    margin = round(lead_of(points, side), 1)
    return Split(own, partner, opponents, luck=round(margin - own - partner - opponents, 1))
