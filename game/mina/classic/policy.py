"""The play-outs' policy: a small network that has learnt to rank moves as the evaluator does."""

import numpy as np

from game.engine.cards import FACES, RANKS, SPADES
from game.mina.arrays import CAPTOR_CARDS, RANK_CARDS, VALUES, Floats, count, floats, points, total
from game.mina.captures import largest_captures
from game.mina.evaluator import Positions
from game.mina.features import buildable
from game.mina.network import Network

_LIMIT = 4


def rank_moves(policy: Network, positions: Positions) -> Floats:
    """In points, though only the differences between one view's moves mean anything."""
    return positions.standing.lead + policy(policy_inputs(positions))[:, 0]


def policy_inputs(positions: Positions) -> Floats:
    """The weightiest of the evaluator's features, a row for each position."""
    rules, batch, standing, all_odds = positions
    by_rank = slice(len(RANKS))
    loose_captures = largest_captures(rules, batch.loose)
    built, odds = batch.built[by_rank], all_odds[0, by_rank]
    taken = loose_captures[by_rank] | built
    takes = floats(taken != 0)
    sweeps = takes * (taken == batch.loose + batch.owned.sum(0))
    prize = standing.worth(rules, taken) + sweeps

    in_hand = batch.hand & RANK_CARDS
    held, loose = count(in_hand), count(batch.loose & RANK_CARDS)
    holds, missed = np.minimum(held, 1), 1 - odds
    held_worth = standing.worth(rules, in_hand) / np.maximum(held, 1)
    gain = (prize + held_worth) * takes * holds
    threat = (prize + standing.card_worth) * takes * odds
    can_build = buildable(rules, loose_captures != 0, batch.hand & CAPTOR_CARDS != 0)[by_rank]
    own = gain * (built & batch.owned[0] != 0)
    theirs = prize * (built & batch.owned[1] != 0)
    values = ((batch.built & batch.owned[:, None] != 0) * VALUES).sum(1)
    is_single = (total(batch.owned) == values) & (values > 0)

    by_value = np.array(
        [threat, gain, gain * missed, takes * odds, can_build * missed, own, own * odds]
    )
    places = np.array([batch.hand, batch.loose])
    singles = [
        (sweeps * odds).sum(0),
        (sweeps * holds).sum(0),
        (takes * holds).sum(0),
        (odds * holds).sum(0),
        (odds * loose).sum(0),
        (odds * held_worth).sum(0),
        (takes * held_worth).sum(0),
        (can_build * held_worth).sum(0),
        (held - holds).sum(0),
        (held * (odds == 0)).sum(0),
        own.sum(0) * is_single[0] * (rules.highest_value - values[0]) / 4,
        theirs.sum(0),
        (theirs * holds).sum(0),
        theirs.sum(0) * is_single[1] * (rules.highest_value - values[1]) / 4,
        batch.hand_sizes[0] / 2,
        batch.dealer,
        batch.stock_size / 20,
        batch.stock_size <= 8,
        standing.cards.prospect,
        standing.card_worth * 3,
        standing.spade_worth * 3,
    ]
    rows = [
        held,
        loose,
        threat,
        by_value.sum(1),
        by_value.max(1),
        count(places) / 3,
        count(places & SPADES),
        count(places & FACES),
        points(rules, places),
        np.array(singles, np.float32),
    ]
    return np.minimum(np.concatenate(rows, dtype=np.float32), _LIMIT).T
