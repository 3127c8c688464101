"""Classic play-outs to the end of the deal, a few hundred at once.

The valuer chooses for each seat from that seat's own view, so nobody in a play-out peeks.
"""

from collections.abc import Sequence
from random import Random

import numpy as np

from game.engine import Move, View
from game.engine.rules import HAND_SIZE
from game.mina.arrays import Floats, Ints
from game.mina.batches import ViewBatch, move_array
from game.mina.classic.deals import Deals, across, deals_of
from game.mina.classic.hands import likely_hands
from game.mina.classic.moves import last_cards
from game.mina.classic.networks import shipped_reader, shipped_valuer
from game.mina.counting_out import NOBODY, sides_counted_out
from game.mina.evaluator import Positions, best_of_runs, is_classic
from game.mina.options import afford
from game.mina.playouts import Outcomes
from game.mina.standings import standing_of
from game.mina.winning import may_count_out

# The positions that all of one decision's play-outs may weigh, roughly, on an ordinary table.
_BUDGET = 2700
_FEWEST_HANDS, _MOST_HANDS = 6, 96
# The first impression counts for as much as this many play-outs, and always a little, because
# a real opponent does not choose just as the valuer does.
_FIRST_IMPRESSION, _MOST_TRUST = 8, 0.9
# On a deal's first turn there is no hand to read, so the play-outs know little that it doesn't.
_OPENING_IMPRESSION = 48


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
    hands, weights = likely_hands(shipped_reader(), view, number, rng)
    return Outcomes(*play_deal(view, moves, hands), weights, _trust(view, number))


def _trust(view: View, hands: int) -> float:
    # Only play-outs can tell who will count out first.
    is_opening = view.hand_sizes[1 - view.seat] == HAND_SIZE and not may_count_out(view)
    impression = _OPENING_IMPRESSION if is_opening else _FIRST_IMPRESSION
    return _MOST_TRUST * hands / (hands + impression)


def play_deal(
    view: View, moves: Sequence[Move], hands: Ints
) -> tuple[Positions, Floats, Ints | int]:
    """For each move and hand, the mover's position and lead at the deal's end, and any winner."""
    deals = deals_of(view, np.tile(hands, len(moves)))
    played = move_array(moves).repeat(len(hands), axis=1)
    winners: Ints | int = NOBODY
    while deals.other_hand[0]:
        deals = deals.after(played)
        if may_count_out(view):
            winners = sides_counted_out(view, deals.seen_by(view.seat), winners)
        played = _best_moves(view, deals)

    # The valuer knows the table between deals only as the dealer sees it, who plays last.
    ends = deals.positions(np.arange(len(deals.other_hand)), played)
    if view.seat == view.dealer:
        return ends, judge(ends), winners
    # The odds stay the dealer's. No hand is left for them to be about.
    batch = across(ends.batch, deals.other_hand)
    mine = ends._replace(batch=batch, standing=standing_of(view.rules, batch))
    return mine, -judge(ends), winners


def _best_moves(view: View, deals: Deals) -> Ints:
    if deals.batch.hand_sizes[0, 0] == 1:
        return last_cards(deals.rules, deals.batch)
    # Many of the other player's hands lead to the same view.
    firsts, each_view = _distinct(deals.batch)
    moves, sizes, positions = deals.take(firsts).choices()
    leads = judge(positions)
    if may_count_out(view):
        movers = view._replace(seat=int(deals.batch.seat[0]))
        leads[sides_counted_out(movers, positions.batch) == 0] = np.inf
    return moves[:, best_of_runs(leads, sizes)[each_view]]


def _distinct(batch: ViewBatch) -> tuple[Ints, Ints]:
    """Where one of each different view is, and where among those each view is."""
    keys = np.vstack([batch.hand, batch.loose, batch.piles, batch.owned, batch.sweeps, batch.built])
    rows = np.ascontiguousarray(keys.T).view(f"V{keys.itemsize * len(keys)}")[:, 0]
    _, firsts, each_view = np.unique(rows, return_index=True, return_inverse=True)
    return firsts, each_view
