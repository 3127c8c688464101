"""How the round stands on the piles alone, before any thought about the table or the hands."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.engine import Rules
from game.engine.cards import SPADES
from game.engine.scoring import MOST_CARDS_POINTS, MOST_SPADES_POINTS
from game.mina.arrays import Floats, Ints, count, floats, points
from game.mina.batches import ViewBatch

# Roughly how widely a round's points swing, against Classic.
_STAKES = {"majority": 1.0, "each": 1.5, "pips": 4.0}
# How far a margin drifts, for each square root of the cards still to be won.
_CARDS_DRIFT, _SPADES_DRIFT = 1.6, 1.2


class Race(NamedTuple):
    """The contest for most cards, or for most spades."""

    margin: Floats
    left: Floats
    prospect: Floats
    """From -1, lost, to 1, won."""
    slope: Floats
    """What one more card adds to the prospect."""


class Standing(NamedTuple):
    lead: Floats
    """The points in the piles, with the two races at their present prospects."""
    cards: Race
    spades: Race
    card_worth: Floats
    spade_worth: Floats

    def worth(self, rules: Rules, cards: Ints) -> Floats:
        """What winning these cards would add, in stakes."""
        races = self.card_worth * count(cards) + self.spade_worth * count(cards & SPADES)
        return (points(rules, cards) + races) / stake(rules)


def stake(rules: Rules) -> float:
    """The unit that lets one network serve games of 11 points and of 65."""
    return _STAKES[rules.spades]


def lead_of(by_side: Sequence[int], side: int) -> float:
    """A side's points less the average of the other sides'."""
    return by_side[side] - (sum(by_side) - by_side[side]) / (len(by_side) - 1)


def standing_of(rules: Rules, batch: ViewBatch) -> Standing:
    shown = batch.hand | batch.loose | batch.owned.sum(0)
    hidden = floats(batch.stock_size + batch.hand_sizes[1:].sum(0))
    # In a composed position, some of the unseen cards are out of play.
    hidden_spades = count(batch.unseen & SPADES) * hidden / np.maximum(count(batch.unseen), 1)
    cards = _race(count(batch.piles), count(shown) + hidden, _CARDS_DRIFT)
    spades = _race(
        count(batch.piles & SPADES), count(shown & SPADES) + hidden_spades, _SPADES_DRIFT
    )

    for_spades = MOST_SPADES_POINTS * (rules.spades == "majority")
    banked = points(rules, batch.piles) + floats(batch.sweeps) * rules.sweeps
    lead = banked[0] - banked[1:].sum(0) / (rules.sides - 1)
    lead += MOST_CARDS_POINTS * cards.prospect + for_spades * spades.prospect
    return Standing(lead, cards, spades, MOST_CARDS_POINTS * cards.slope, for_spades * spades.slope)


def _race(won: Floats, left: Floats, drift: float) -> Race:
    margin = won[0] - won[1:].max(0)
    reach = drift * np.sqrt(left) + 0.1
    is_open = np.abs(margin) <= left
    prospect = np.where(is_open, np.tanh(margin / reach), np.sign(margin))
    return Race(margin, left, prospect, np.minimum((1 - prospect**2) / reach, 0.5))
