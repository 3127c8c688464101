"""Classic play-outs to the end of the deal, several hundred at once.

Each seat chooses from its own view of the sampled hands, so nobody in a play-out peeks. The quick
policy plays the opponent, whose slips differ from hand to hand and so cancel out. The mover's own
would be the same against every hand, so the evaluator plays those turns.
"""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

import numpy as np

from game.engine import Move, Rules, View
from game.engine.rules import HAND_SIZE
from game.mina.arrays import Floats, Ints
from game.mina.batches import STAND, ViewBatch, after_move_array, after_moves, batch_of, move_array
from game.mina.classic.hands import likely_hands
from game.mina.classic.moves import last_cards, main_moves
from game.mina.classic.networks import shipped
from game.mina.classic.policy import rank_moves
from game.mina.evaluator import Positions, best_of_runs, evaluator_for, is_classic
from game.mina.network import Network
from game.mina.options import afford
from game.mina.playouts import Outcomes

# The moves that all of one decision's play-outs may weigh, roughly, on an ordinary table.
_BUDGET = 4000
_FEWEST_HANDS, _MOST_HANDS = 6, 72
# The evaluator's first impression counts for as much as this many play-outs, and always a little.
_FIRST_IMPRESSION, _MOST_TRUST = 6, 0.95


def can_play_out(view: View) -> bool:
    """A deal of Classic before the last. A composed position may have hands of any size."""
    own, other = view.hand_sizes[view.seat], view.hand_sizes[1 - view.seat]
    is_usual = own <= HAND_SIZE and other == own - (view.seat == view.dealer)
    return is_classic(view.rules) and view.stock_size > 0 and is_usual


def play_sampled(
    view: View, moves: Sequence[Move], leanings: Floats, shares: int, rng: Random
) -> Outcomes | None:
    """Each move gets one of `shares` parts of the budget, if that is enough to be of any use."""
    cards = sum(view.hand_sizes)
    number = min(afford(view, _BUDGET) // (shares * (4 + cards * cards // 3)), _MOST_HANDS)
    if number < _FEWEST_HANDS:
        return None
    networks = shipped()
    hands, weights = likely_hands(networks.reader, view, number, rng)
    ends = play_deal(networks.policy, view, moves, hands, leanings)
    each_end = np.arange(len(ends.hand))
    stands = move_array([STAND]).repeat(len(each_end), axis=1)
    positions = Positions.after(view.rules, ends, each_end, stands, leanings[:, None])
    leads = _judged(positions)
    return Outcomes(positions, leads, weights, _MOST_TRUST * number / (number + _FIRST_IMPRESSION))


def play_deal(
    policy: Network, view: View, moves: Sequence[Move], hands: Ints, leanings: Floats
) -> ViewBatch:
    """The mover's view at the deal's end, for each move against each of the opponent's hands."""
    rules = view.rules
    batch = after_moves(batch_of([view]), np.zeros(len(moves), np.int64), moves)
    batch = batch.take(np.arange(len(moves)).repeat(len(hands)))
    waiting = np.tile(hands, len(moves))
    while waiting[0]:
        batch, waiting = across(batch, waiting), batch.hand
        if batch.hand_sizes[0, 0] == 1:
            played = last_cards(rules, batch)
        elif batch.seat[0] == view.seat:
            # Many of the opponent's hands lead to the same view.
            views, each_view = _distinct(batch)
            played = _best_moves(_judged, rules, views, leanings)[:, each_view]
        else:
            played = _best_moves(partial(rank_moves, policy), rules, batch, leanings)
        batch = after_move_array(batch, np.arange(len(waiting)), played)
    return batch if batch.seat[0] == view.seat else across(batch, waiting)


def across(batch: ViewBatch, other_hands: Ints) -> ViewBatch:
    """The same positions as the other player sees them."""
    return batch._replace(
        hand=other_hands,
        unseen=batch.unseen ^ other_hands | batch.hand,
        seat=1 - batch.seat,
        dealer=1 - batch.dealer,
        last_capture=-batch.last_capture,
        owned=batch.owned[::-1],
        hand_sizes=batch.hand_sizes[::-1],
        piles=batch.piles[::-1],
        sweeps=batch.sweeps[::-1],
    )


def _judged(positions: Positions) -> Floats:
    return evaluator_for(positions.rules).judge(positions.prospects())


def _best_moves(
    rank: Callable[[Positions], Floats], rules: Rules, batch: ViewBatch, leanings: Floats
) -> Ints:
    sources, moves = main_moves(rules, batch)
    positions = Positions.after(rules, batch, sources, moves, leanings[:, None])
    return moves[:, best_of_runs(rank(positions), np.bincount(sources))]


def _distinct(batch: ViewBatch) -> tuple[ViewBatch, Ints]:
    """One of each different view, and where among those each view is."""
    keys = np.vstack([batch.hand, batch.loose, batch.piles, batch.owned, batch.sweeps, batch.built])
    rows = np.ascontiguousarray(keys.T).view(f"V{keys.itemsize * len(keys)}")[:, 0]
    _, firsts, each_view = np.unique(rows, return_index=True, return_inverse=True)
    return batch.take(firsts), each_view
