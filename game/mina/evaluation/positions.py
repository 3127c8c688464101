"""The positions that moves lead to, with all that the judge is told of them."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from game.engine import Move, View
from game.mina.evaluation.arrays import Floats, Ints
from game.mina.evaluation.batches import ViewBatch, after_moves, batch_of, move_array
from game.mina.evaluation.hand_reader import holding_odds
from game.mina.evaluation.standings import Standing, standing_of


class Positions(NamedTuple):
    batch: ViewBatch
    standing: Standing
    odds: Floats
    """What `holding_odds` gives."""

    @classmethod
    def after(cls, batch: ViewBatch, sources: Ints, moves: Ints, leanings: Floats) -> Self:
        odds = holding_odds(batch, leanings).take(sources, axis=-1)
        after = after_moves(batch, sources, moves)
        return cls(after, standing_of(after), odds)

    @classmethod
    def of(cls, views: Sequence[View], options: Sequence[Sequence[Move]], leanings: Floats) -> Self:
        """After each of each view's moves, end to end. The views must share a stage."""
        sources = np.repeat(np.arange(len(views)), sizes_of(options))
        moves = move_array(chain.from_iterable(options))
        return cls.after(batch_of(views), sources, moves, leanings)


def sizes_of(options: Sequence[Sequence[Move]]) -> Ints:
    return np.array(list(map(len, options)))


def best_of_each(leads: Floats, sizes: Ints) -> Ints:
    """For lists of moves of these sizes, end to end: where in `leads` the best of each is."""
    starts = sizes.cumsum() - sizes
    best = np.flatnonzero(leads == np.maximum.reduceat(leads, starts).repeat(sizes))
    first_of_equals: Ints = best[best.searchsorted(starts)]
    return first_of_equals
