"""Winning the match at once, where `count_out` allows it."""

from collections.abc import Iterable

import numpy as np

from game.engine import Kind, Move, View, is_sweep
from game.engine.cards import SPADES
from game.engine.scoring import (
    CARDS_TO_CLINCH,
    MOST_CARDS_POINTS,
    MOST_SPADES_POINTS,
    SPADES_TO_CLINCH,
    side_counted_out,
)
from game.mina.arrays import Ints, count, points
from game.mina.batches import ViewBatch

NOBODY = -1


def counts_out(view: View, move: Move) -> bool:
    """The round's last card never does, since that round is scored as usual."""
    is_last_card = sum(view.hand_sizes) == 1 and not view.stock_size
    if not view.rules.count_out or move.kind is not Kind.CAPTURE or is_last_card:
        return False
    piles, sweeps = list(view.piles), list(view.sweeps)
    piles[view.seat] |= move.cards
    sweeps[view.seat] += is_sweep(view, move)
    winner = side_counted_out(view.rules, tuple(piles), tuple(sweeps), view.scores)
    return winner == view.rules.side_of(view.seat)


def move_to_count_out(view: View, moves: Iterable[Move]) -> Move | None:
    return next((move for move in moves if counts_out(view, move)), None)


def sides_counted_out(view: View, batch: ViewBatch, earlier: Ints | int = NOBODY) -> Ints:
    """For each position, the side that has counted out, with the viewer's as 0, or else `NOBODY`.

    A play-out runs on after that, so a winner found at an `earlier` turn stands.
    """
    rules, piles = view.rules, batch.piles
    scores = np.array([view.scores[side] for side in rules.sides_from(view.seat)])
    totals = scores[:, None] + points(rules, piles)
    totals += batch.sweeps * (rules.sweeps and not rules.cancel_sweeps)
    totals += MOST_CARDS_POINTS * (count(piles) >= CARDS_TO_CLINCH)
    if rules.spades == "majority":
        totals += MOST_SPADES_POINTS * (count(piles & SPADES) >= SPADES_TO_CLINCH)
    best = totals.max(0)
    is_in_play = batch.hand_sizes.sum(0) + batch.stock_size > 0
    is_won = rules.count_out & is_in_play & (best >= rules.target) & ((totals == best).sum(0) == 1)
    return np.where(earlier == NOBODY, np.where(is_won, totals.argmax(0), NOBODY), earlier)
