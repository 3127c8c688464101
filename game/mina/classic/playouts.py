"""Classic play-outs to the end of the deal, a few hundred at once.

The valuer chooses for each seat from that seat's own view, so nobody in a play-out peeks.
"""

from collections.abc import Sequence
from random import Random

import numpy as np

from game.engine import Move, View
from game.engine.rules import HAND_SIZE
from game.mina.arrays import Floats, Ints
from game.mina.batches import ViewBatch, batch_of, move_array
from game.mina.classic.deals import Deals, across
from game.mina.classic.hands import likely_hands
from game.mina.classic.moves import last_cards
from game.mina.classic.networks import shipped, shipped_valuer
from game.mina.evaluator import Positions, best_of_runs, is_classic
from game.mina.guesses import signs_so_far
from game.mina.options import afford
from game.mina.playouts import Outcomes
from game.mina.standings import standing_of

# The positions that all of one decision's play-outs may weigh, roughly, on an ordinary table.
_BUDGET = 2700
_FEWEST_HANDS, _MOST_HANDS = 6, 96
# The first impression counts for as much as this many play-outs, and always a little, because
# a real opponent does not choose just as the valuer does.
_FIRST_IMPRESSION, _MOST_TRUST = 8, 0.9


def can_play_out(view: View) -> bool:
    """A deal of Classic before the last. A composed position may have hands of any size."""
    own, other = view.hand_sizes[view.seat], view.hand_sizes[1 - view.seat]
    is_usual = own <= HAND_SIZE and other == own - (view.seat == view.dealer)
    return is_classic(view.rules) and view.stock_size > 0 and is_usual


def judge(positions: Positions) -> Floats:
    return shipped_valuer().judge(positions)


def play_sampled(view: View, moves: Sequence[Move], shares: int, rng: Random) -> Outcomes | None:
    """Each move gets one of `shares` parts of the budget, if that is enough to be of any use."""
    cards = sum(view.hand_sizes)
    number = min(afford(view, _BUDGET) // (shares * (2 + cards * cards // 3)), _MOST_HANDS)
    if number < _FEWEST_HANDS:
        return None
    hands, weights = likely_hands(shipped().reader, view, number, rng)
    positions, leads = play_deal(view, moves, hands)
    return Outcomes(positions, leads, weights, _MOST_TRUST * number / (number + _FIRST_IMPRESSION))


def play_deal(view: View, moves: Sequence[Move], hands: Ints) -> tuple[Positions, Floats]:
    """The mover's position and lead at the deal's end, for each move against each hand."""
    signs = signs_so_far([view])
    start = Deals(view.rules, batch_of([view]), hands[:1], (signs[view.seat], signs[1 - view.seat]))
    deals = start.take(np.zeros(len(moves) * len(hands), np.int64))
    deals = deals._replace(other_hand=np.tile(hands, len(moves)))
    played = move_array(moves).repeat(len(hands), axis=1)
    while deals.other_hand[0]:
        deals = deals.after(played)
        played = _best_moves(deals)

    # The valuer knows the table between deals only as the dealer sees it, who plays last.
    ends = deals.positions(np.arange(len(deals.other_hand)), played)
    if view.seat == view.dealer:
        return ends, judge(ends)
    batch = across(ends.batch, deals.other_hand)
    return ends._replace(batch=batch, standing=standing_of(view.rules, batch)), -judge(ends)


def _best_moves(deals: Deals) -> Ints:
    if deals.batch.hand_sizes[0, 0] == 1:
        return last_cards(deals.rules, deals.batch)
    # Many of the other player's hands lead to the same view.
    firsts, each_view = _distinct(deals.batch)
    moves, sizes, positions = deals.take(firsts).choices()
    return moves[:, best_of_runs(judge(positions), sizes)[each_view]]


def _distinct(batch: ViewBatch) -> tuple[Ints, Ints]:
    """Where one of each different view is, and where among those each view is."""
    keys = np.vstack([batch.hand, batch.loose, batch.piles, batch.owned, batch.sweeps, batch.built])
    rows = np.ascontiguousarray(keys.T).view(f"V{keys.itemsize * len(keys)}")[:, 0]
    _, firsts, each_view = np.unique(rows, return_index=True, return_inverse=True)
    return firsts, each_view
