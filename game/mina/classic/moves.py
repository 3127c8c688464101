"""The main moves of a whole batch of Classic views, for play-outs.

These are nearly the engine's candidates, but with one way to gather the loose cards where the
engine may list several. A move that Mina really plays always comes from the engine.
"""

from functools import cache

import numpy as np

from game.engine import Rules
from game.engine.cards import FACES
from game.mina.arrays import RANK_CARDS, Ints, total
from game.mina.batches import ViewBatch
from game.mina.captures import largest_builds, largest_captures


def main_moves(rules: Rules, batch: ViewBatch) -> tuple[Ints, Ints]:
    """The view that each move is for, in order, and the moves. Every hand must be of one size."""
    cards = _in_order(batch.hand)
    ranks = _ranks_of(cards)
    each_view = np.arange(len(batch.hand))
    built = batch.built[ranks - 1, each_view]
    takes = largest_captures(rules, batch.loose)[ranks - 1, each_view] | built
    same_rank = RANK_CARDS[ranks - 1, 0]
    # The last card that answers for a build of one's own can only capture.
    is_free = (built & batch.owned[0] == 0) | (batch.hand & same_rank != cards)

    low, high = _pairs(len(cards))
    value, gap = ranks[high], ranks[high] - ranks[low]
    may_build = is_free[low] & (cards[high] & FACES == 0)
    may_add = may_build & (gap > 0)
    added = np.zeros_like(value)
    loose = np.broadcast_to(batch.loose, value.shape)
    added[may_add] = largest_builds(loose[may_add], ranks[low][may_add], value[may_add])
    joined = np.where(gap, added | built[high] | loose & same_rank[high], takes[high])
    raised = batch.built[gap - 1, each_view]

    card = np.concatenate([cards, cards[low], cards[low], cards])
    taken = np.concatenate([takes, joined, raised | takes[high], 0 * cards])
    values = np.concatenate([0 * cards, value, value, 0 * cards])
    is_legal = np.concatenate(
        [
            takes != 0,
            may_build & (np.where(gap, added, joined) != 0),
            may_add & (total(raised) == gap),
            np.broadcast_to(batch.owned[0] == 0, cards.shape),
        ]
    )
    sources, rows = is_legal.T.nonzero()
    return sources, np.array([card[rows, sources], taken[rows, sources], values[rows, sources]])


def last_cards(rules: Rules, batch: ViewBatch) -> Ints:
    """The move for each hand of one card, which captures if it can."""
    takes = largest_captures(rules, batch.loose) | batch.built
    taken = takes[_ranks_of(batch.hand) - 1, np.arange(len(batch.hand))]
    return np.array([batch.hand, taken, 0 * taken])


def _ranks_of(cards: Ints) -> Ints:
    return np.bitwise_count(cards - 1).astype(np.int64) // 4 + 1


def _in_order(hands: Ints) -> Ints:
    """A row for each hand's lowest card, one for its next, and so on."""
    cards = []
    while hands[0]:
        cards.append(hands & -hands)
        hands = hands ^ cards[-1]
    return np.array(cards)


@cache
def _pairs(size: int) -> tuple[Ints, ...]:
    """Each place in a hand, with each later one."""
    return np.triu_indices(size, 1)
