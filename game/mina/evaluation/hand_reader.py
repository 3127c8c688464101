"""Reading a hand from the way that it has been played.

Someone who trails while a 9 would take three cards has no 9, and people keep their aces until
last. A network learns such signs in self-play. Its answer is a *leaning* for each card: the log
of how much likelier the hand is to hold that card than chance alone would make it.
"""

from collections.abc import Sequence

import numpy as np

from game.engine import DECK, Cards, Rules, Turn, View
from game.engine.cards import SPADES, union
from game.engine.rules import HAND_SIZE
from game.engine.state import HandAndTable
from game.engine.values import MAX_VALUE
from game.mina.evaluation.arrays import RANK_CARDS, Flags, Floats, Ints, count, floats, spread
from game.mina.evaluation.batches import Stage, ViewBatch, move_array, stage_of
from game.mina.evaluation.captures import largest_captures
from game.mina.evaluation.network import Network
from game.mina.evaluation.prices import Prices
from game.mina.evaluation.settings import settings_of

SIGNS = 5 * MAX_VALUE + 3 * len(RANK_CARDS) + 13
# In Draw a hand keeps changing, so each turn makes the earlier signs count for less.
_DRAW_FADING = 0.6
_MAX_LEANING = 6


def no_leanings(rules: Rules) -> Floats:
    """What someone knows who pays no attention."""
    return np.zeros((rules.players, 1, len(DECK)), np.float32)


def read_hands(reader: Network, view: View) -> Floats:
    """The leanings that anyone who has watched this deal could have, as `holding_odds` takes."""
    rules, turns = view.rules, this_deal(view)
    if not turns:
        return no_leanings(rules)
    stage = stage_of(view)
    offered = largest_captures(rules, np.array([turn.loose for turn in turns]))
    for index, turn in enumerate(turns):
        for build in turn.builds:
            offered[build.value - 1, index] |= build.cards
    by_dealer = np.array([turn.seat == view.dealer for turn in turns])
    moves = move_array(turn.move for turn in turns)
    signs = np.zeros((rules.players, SIGNS), np.float32)
    for turn, latest in zip(turns, signs_of(stage, offered, by_dealer, moves), strict=True):
        signs[turn.seat] = add_signs(rules, signs[turn.seat], latest)
    promised = np.array([promised_by(view, seat) for seat in range(rules.players)])
    leanings = leanings_from(reader(reader_inputs(stage, signs, promised)), promised)
    # A hand that has not been played from has given nothing away.
    shown: Floats = leanings * signs.any(axis=1, keepdims=True)
    return shown[:, None]


def this_deal(view: View) -> Sequence[Turn]:
    recent = view.watched[-HAND_SIZE * view.rules.players :]
    start = max((index + 1 for index, turn in enumerate(recent) if turn.ends_deal), default=0)
    return recent[start:]


def signs_of(stage: Stage, offered: Ints, by_dealer: Flags | bool, moves: Ints) -> Floats:
    """A row for each move: what was played, and what was passed up. `offered` is by value."""
    card, taken, value = moves
    trails, builds = taken == 0, value > 0
    kinds = np.array([trails, builds, ~trails & ~builds])
    offers, made = _rough_worth(stage.prices, offered), _rough_worth(stage.prices, taken)
    by_value = np.zeros((5, MAX_VALUE, len(card)), np.float32)
    by_value[:, : len(offered)] = [
        (offered != 0) & trails,
        (offered != 0) & ~trails,
        offers * trails,
        np.maximum(offers - made, 0) * ~trails,
        value == stage.rows.values,
    ]
    rows = [
        *by_value,
        *((card & RANK_CARDS != 0) & kind for kind in kinds),
        kinds,
        kinds & (card & SPADES != 0),
        kinds * np.minimum(stage.prices.points(card) / stage.prices.stake, 2),
        kinds & by_dealer,
        [made],
    ]
    return np.concatenate(rows, dtype=np.float32).T


def add_signs(rules: Rules, earlier: Floats, latest: Floats) -> Floats:
    return earlier * (_DRAW_FADING if rules.draw else 1) + latest


def promised_by(view: HandAndTable, seat: int) -> Cards:
    """Every card that would answer for one of a seat's builds."""
    captors = view.rules.in_force.values.captors
    return union(captors[build.value] for build in view.builds if build.owner == seat)


def reader_inputs(stage: Stage, signs: Floats, promised: Ints) -> Floats:
    settings = np.tile(settings_of(stage.rules, stage.prices), (len(signs), 1))
    return np.hstack([signs, (promised & RANK_CARDS != 0).T, settings], dtype=np.float32)


def leanings_from(outputs: Floats, promised: Ints) -> Floats:
    """A promised card is certain and is dealt with apart, so its rank gets no leaning."""
    return np.clip(outputs, -_MAX_LEANING, _MAX_LEANING) * ~spread(promised)


def holding_odds(batch: ViewBatch, leanings: Floats) -> Floats:
    """By seat from the viewer's left, and by value: the chance of holding a card that takes it.

    `leanings` is by seat at the table, then by view or the same for all, then by card.
    """
    stage, unseen, pool = batch.stage, spread(batch.unseen), count(batch.unseen)
    captors = floats(spread(stage.rows.captors[:, 0]))
    odds = []
    for offset, size in enumerate(stage.hand_sizes[1:], start=1):
        promised = (batch.built & batch.owned[offset]) != 0
        # An empty hand is about to be dealt again, and nothing is known of the new one.
        is_fresh = not size and stage.stock_size > 0
        free = np.maximum(floats((HAND_SIZE if is_fresh else size) - promised.sum(0)), 0)
        seat = (stage.seat + offset) % stage.rules.players
        weight = unseen * np.exp(leanings[seat] * (not is_fresh))
        against = np.maximum(pool - free, 0) * weight.sum(1) / np.maximum(pool, 1) + 1e-6
        none_held = np.exp(captors @ np.log(against / (against + free * weight.T)))
        odds.append(np.maximum(1 - none_held, promised))
    return np.where(batch.unseen & stage.rows.captors, np.array(odds), np.float32(0))


def _rough_worth(prices: Prices, cards: Ints) -> Floats:
    return np.minimum(prices.points(cards) / prices.stake + 0.25 * count(cards), 4) / 2
