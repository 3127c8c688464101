"""Choosing the opponent's hands to play against: a few dozen that stand for all the likely ones."""

from random import Random

import numpy as np

from game.engine import DECK, View
from game.engine.cards import BIG_CASSINO, SPADES
from game.mina.arrays import RANK_CARDS, Floats, Ints, count
from game.mina.captures import first_cards
from game.mina.classic.reading import clues_of, is_readable
from game.mina.network import Network
from game.mina.options import MARKED
from game.mina.sampling import draw_hands

_DRAWN = 400
# How firmly the weights hold to their first values, against matching the odds of each rank.
_STIFFNESS = 0.01


def likely_hands(reader: Network, view: View, number: int, rng: Random) -> tuple[Ints, Floats]:
    """At most `number` different hands, and their weights, which add up to 1."""
    generator = np.random.default_rng(rng.getrandbits(64))
    no_leanings = np.zeros((2, len(DECK)), np.float32)
    drawn = draw_hands(view, no_leanings, _DRAWN, generator)[1 - view.seat]
    # Hands that differ only in suits that score nothing are made one.
    drawn = drawn & MARKED | first_cards(drawn & ~MARKED, view.unseen & ~MARKED)
    hands, times = np.unique(drawn, return_counts=True)
    weights = times.astype(float)
    if is_readable(view):
        weights *= np.exp(reader(clues_of([view], hands[None]))[:, 0].clip(-12, 12))
    return thinned(hands, weights / weights.sum(), number, rng)


def thinned(hands: Ints, weights: Floats, number: int, rng: Random) -> tuple[Ints, Floats]:
    """An even spread of the hands, weighted so that each rank is held as often as in them all."""
    if len(hands) <= number:
        return hands, weights
    # Hands likely enough to be kept for certain leave the other places to be shared again.
    chances = weights * number
    for _ in range(4):
        is_sure = chances >= 1
        chances = np.minimum(weights * (number - is_sure.sum()) / weights[~is_sure].sum(), 1)
    kept = np.flatnonzero(np.diff(np.floor(chances.cumsum() + rng.random()), prepend=0))
    first = weights[kept] / chances[kept]
    first /= first.sum()

    traits = np.vstack([hands & RANK_CARDS != 0, hands & BIG_CASSINO != 0, count(hands & SPADES)])
    offsets = traits[:, kept] - (traits[:, kept] @ first)[:, None]
    spread = offsets * first @ offsets.T + _STIFFNESS * np.eye(len(traits))
    shift = np.linalg.solve(spread, traits @ weights - traits[:, kept] @ first)
    balanced = first * (1 + shift @ offsets).clip(0)
    return hands[kept], balanced / balanced.sum()
