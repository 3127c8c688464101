"""Guessing a hand from the way that it has been played.

Someone who trails while a 9 would take three cards has no 9, and people keep their aces until
last. A network learns such signs in self-play. Its answer is a *leaning* for each card: the log
of how much likelier the hand is to hold that card than chance alone would make it.
"""

from collections.abc import Sequence

import numpy as np

from game.engine import Cards, Rules, Turn, View
from game.engine.cards import CAPTORS, SPADES
from game.engine.rules import HAND_SIZE
from game.engine.state import HandAndTable
from game.mina.arrays import (
    CAPTOR_CARDS,
    CAPTOR_ROWS,
    RANK_CARDS,
    VALUES,
    Flags,
    Floats,
    Ints,
    count,
    floats,
    points,
    spread,
)
from game.mina.batches import ViewBatch
from game.mina.captures import largest_captures
from game.mina.network import Network
from game.mina.standings import stake

SIGNS = 5 * len(VALUES) + 3 * len(RANK_CARDS) + 17
INPUTS = SIGNS + len(RANK_CARDS)

# In Draw a hand keeps changing, so each turn makes the earlier signs count for less.
_DRAW_FADING = 0.6
_MAX_LEANING = 6


def signs_of(rules: Rules, dealer: int, turns: Sequence[Turn]) -> Floats:
    numbers = np.array([(turn.loose, turn.seat, *turn.move[1:]) for turn in turns]).T
    offered = largest_captures(rules, numbers[0])
    for index, turn in enumerate(turns):
        for build in turn.builds:
            offered[build.value - 1, index] |= build.cards
    return signs_of_moves(rules, offered, numbers[1] == dealer, numbers[2:])


def signs_of_moves(rules: Rules, offered: Ints, by_dealer: Flags, moves: Ints) -> Floats:
    """A row for each move: what was played, and what was passed up. `offered` is by value."""
    card, taken, value = moves
    trails, builds = taken == 0, value > 0
    kinds = np.array([trails, builds, ~trails & ~builds])
    offers, made = _rough_worth(rules, offered), _rough_worth(rules, taken)
    rows = [
        (offered != 0) & trails,
        (offered != 0) & ~trails,
        offers * trails,
        np.maximum(offers - made, 0) * ~trails,
        value == VALUES,
        *((card & RANK_CARDS != 0) & kind for kind in kinds),
        kinds,
        kinds & (card & SPADES != 0),
        kinds * np.minimum(points(rules, card), 2),
        kinds & by_dealer,
        [made],
        np.outer([rules.royal, rules.draw, rules.players - 2, stake(rules) > 1], card != 0),
    ]
    return np.concatenate(rows, dtype=np.float32).T


def add_signs(rules: Rules, earlier: Floats, latest: Floats) -> Floats:
    return earlier * (_DRAW_FADING if rules.draw else 1) + latest


def promised_by(view: HandAndTable, seat: int) -> Cards:
    """All four cards of each rank that a seat must hold for its builds."""
    return sum({CAPTORS[build.value] for build in view.builds if build.owner == seat})


def guess_inputs(signs: Floats, promised: Ints) -> Floats:
    return np.concatenate([signs, (promised & RANK_CARDS != 0).T], axis=1, dtype=np.float32)


def leanings_from(outputs: Floats, promised: Ints) -> Floats:
    """A promised card is certain and is dealt with apart, so its rank gets no leaning."""
    return np.clip(outputs, -_MAX_LEANING, _MAX_LEANING) * ~spread(promised)


def read_hands(guesser: Network, view: View) -> Floats:
    """By seat, the leanings that anyone who has watched this deal could have."""
    return read_many_hands(guesser, [view])[:, 0]


def read_many_hands(guesser: Network, views: Sequence[View]) -> Floats:
    """By seat and then by view. The views must share their rules and their dealer."""
    seats = range(views[0].rules.players)
    promised = np.array([promised_by(view, seat) for seat in seats for view in views])
    leanings = leanings_of(guesser, signs_so_far(views).reshape(-1, SIGNS), promised)
    return leanings.reshape(len(seats), len(views), -1)


def signs_so_far(views: Sequence[View]) -> Floats:
    """By seat and then by view, the signs of this deal."""
    rules = views[0].rules
    signs = np.zeros((rules.players, len(views), SIGNS), np.float32)
    if watched := [(at, turn) for at, view in enumerate(views) for turn in this_deal(view)]:
        rows = signs_of(rules, views[0].dealer, [turn for _, turn in watched])
        for (at, turn), latest in zip(watched, rows, strict=True):
            signs[turn.seat, at] = add_signs(rules, signs[turn.seat, at], latest)
    return signs


def leanings_of(guesser: Network, signs: Floats, promised: Ints) -> Floats:
    """A row for each hand. One that has not been played from has none."""
    leanings = leanings_from(guesser(guess_inputs(signs, promised)), promised)
    shown: Floats = leanings * signs.any(axis=1, keepdims=True)
    return shown


def holding_odds(rules: Rules, batch: ViewBatch, leanings: Floats) -> Floats:
    """By seat from the viewer's left, and by value: the chance of holding a card that takes it.

    `leanings` is by seat at the table, then by view or the same for all, then by card.
    """
    unseen = spread(batch.unseen)
    pool = count(batch.unseen)
    each_view = np.arange(len(pool)) % leanings.shape[1]
    weights = np.exp(leanings)
    odds = []
    for offset in range(1, rules.players):
        promised = (batch.built & batch.owned[offset]) != 0
        size = batch.hand_sizes[offset]
        # An empty hand is about to be dealt again, and nothing is known of the new one.
        is_fresh = (size == 0) & (batch.stock_size > 0)
        free = np.maximum(floats(size - promised.sum(0) + HAND_SIZE * is_fresh), 0)

        weight = weights[(batch.seat + offset) % rules.players, each_view]
        weight[is_fresh] = 1
        weight *= unseen
        against = np.maximum(pool - free, 0) * weight.sum(1) / np.maximum(pool, 1) + 1e-6
        absent = against / (against + free * weight.T)
        none_held = absent[0::4] * absent[1::4] * absent[2::4] * absent[3::4]
        odds.append(np.maximum(1 - none_held[CAPTOR_ROWS], promised))
    return np.where(batch.unseen & CAPTOR_CARDS, np.array(odds), np.float32(0))


def this_deal(view: View) -> Sequence[Turn]:
    recent = view.watched[-HAND_SIZE * view.rules.players :]
    start = max((index + 1 for index, turn in enumerate(recent) if turn.ends_deal), default=0)
    return recent[start:]


def _rough_worth(rules: Rules, cards: Ints) -> Floats:
    return np.minimum(points(rules, cards) / stake(rules) + 0.25 * count(cards), 4) / 2
