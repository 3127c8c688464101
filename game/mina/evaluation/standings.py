"""How the round stands on the piles alone, before any thought about the table or the hands."""

from typing import NamedTuple

import numpy as np

from game.engine import Cards
from game.engine.cards import ALL_CARDS
from game.mina.evaluation.arrays import Floats, Ints, count, floats
from game.mina.evaluation.batches import ViewBatch
from game.mina.evaluation.prices import Price, Prices

# How far a margin drifts, for each square root of the cards still to be won. Cards are captured
# several at a time, and those of one suit more nearly one by one.
_DECK_DRIFT, _SUIT_DRIFT = 1.6, 1.2
# The judge looks at this many races, so a game with fewer is given empty ones.
RACES = 2


class Race(NamedTuple):
    """The contest for a majority."""

    cards: Cards
    points: float
    margin: Floats
    left: Floats
    prospect: Floats
    """From -1, lost, to 1, won."""
    card_worth: Floats
    """What one more card adds to the lead."""


class Standing(NamedTuple):
    lead: Floats
    """The points in the piles, with the races at their present prospects."""
    races: list[Race]

    def worth(self, prices: Prices, cards: Ints) -> Floats:
        """What winning these cards would add, in stakes."""
        worth = prices.points(cards)
        for race in self.races:
            worth += race.card_worth * count(cards & race.cards)
        return worth / prices.stake


def standing_of(batch: ViewBatch) -> Standing:
    prices = batch.stage.prices
    majorities = [*prices.majorities, *[Price(0, 0)] * (RACES - len(prices.majorities))]
    races = [race_of(batch, majority) for majority in majorities]
    banked = prices.points(batch.piles) + floats(batch.sweeps) * prices.sweep
    lead = banked[0] - banked[1:].sum(0) / (len(banked) - 1) + prices.head_start
    for race in races:
        lead += race.points * race.prospect
    return Standing(lead, races)


def race_of(batch: ViewBatch, majority: Price, side: int = 0) -> Race:
    stage, (cards, points) = batch.stage, majority
    shown = batch.hand | batch.loose | batch.owned.sum(0)
    # In a composed position, some of the unseen cards are out of play.
    in_play = (stage.stock_size + sum(stage.hand_sizes[1:])) / np.maximum(count(batch.unseen), 1)
    left = count(shown & cards) + count(batch.unseen & cards) * in_play
    won = count(batch.piles & cards)
    margin = won[side] - np.delete(won, side, axis=0).max(0)
    reach = (_DECK_DRIFT if cards == ALL_CARDS else _SUIT_DRIFT) * np.sqrt(left) + 0.1
    is_open = np.abs(margin) <= left + 1e-3
    prospect = np.where(is_open, np.tanh(margin / reach), np.sign(margin))
    card_worth = points * np.minimum((1 - prospect**2) / reach, 0.5)
    return Race(cards, points, margin, left, prospect, card_worth)
