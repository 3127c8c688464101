"""A round's score items, as what each does to one side's lead."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.engine import DECK, Cards, Rules, View
from game.engine.cards import ALL_CARDS, each, union
from game.engine.score_items import LastCapture, Majority, Prizes, ScoreItem, Sweeps
from game.engine.scoring import Captured, items_of, may_score
from game.mina.evaluation.arrays import Floats, Ints, count

# A stake is this many of a round's points, or a whole round of Classic.
_POINTS_A_STAKE = 16


class Price(NamedTuple):
    cards: Cards
    points: float


class Prices(NamedTuple):
    """An item that only some sides can score is priced between what it gives them and the rest."""

    prizes: tuple[Price, ...]
    """For each card."""
    majorities: tuple[Price, ...]
    sweep: float
    last_capture: float
    head_start: float
    """The lead to expect just from what each side is allowed to score."""
    stake: float

    def points(self, cards: Ints) -> Floats:
        """What these cards score by themselves."""
        points = np.zeros(cards.shape, np.float32)
        for some, worth in self.prizes:
            points += count(cards & some) * worth
        return points


def lead_of(by_side: Sequence[float], side: int) -> float:
    """A side's points less the average of the other sides'."""
    return by_side[side] - (sum(by_side) - by_side[side]) / (len(by_side) - 1)


def points_in(item: ScoreItem) -> int:
    """All that an item gives out in a round. Sweeps have no such number."""
    if isinstance(item, Prizes):
        return item.points_in(ALL_CARDS)
    return 0 if isinstance(item, Sweeps) else item.points


@lru_cache(64)
def stake(rules: Rules) -> float:
    """The unit that lets one network serve games of 11 points and of 65, to the nearest half."""
    return max(round(2 * sum(map(points_in, rules.in_force.items)) / _POINTS_A_STAKE) / 2, 1)


def prices_for(view: View) -> Prices:
    return _prices(Captured(view.rules, (), (), view.scores, view.carried), view.seat)


@lru_cache(1 << 10)
def _prices(board: Captured, seat: int) -> Prices:
    rules = board.rules
    by_card = dict.fromkeys(DECK, 0.0)
    majorities, sweep, last_capture, head_start = [], 0.0, 0.0, 0.0
    for item in items_of(board):
        is_open = [may_score(board, side, item.name) for side in rules.sides_from(seat)]
        edge = lead_of(is_open, 0)
        share = is_open[0] - edge / 2
        head_start += edge * points_in(item) / rules.sides
        match item:
            case Prizes():
                for card in each(item.cards):
                    by_card[card] += share * item.points_in(card)
            case Majority():
                majorities.append(Price(item.cards, share * item.points))
            case Sweeps():
                sweep = share * item.points
            case LastCapture():
                last_capture = share * item.points
    prizes = tuple(
        Price(union(card for card in DECK if by_card[card] == worth), worth)
        for worth in sorted(set(by_card.values()) - {0})
    )
    return Prices(prizes, tuple(majorities), sweep, last_capture, head_start, stake(rules))
