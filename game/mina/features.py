"""What the evaluator is told about a position: a few hundred numbers, each near 0 to 1."""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.engine import Rules
from game.engine.cards import BIG_CASSINO, FACES, LITTLE_CASSINO, SPADES
from game.mina.arrays import (
    CAPTOR_CARDS,
    RANK_CARDS,
    VALUES,
    Floats,
    count,
    floats,
    points,
    total,
)
from game.mina.batches import ViewBatch
from game.mina.captures import largest_captures
from game.mina.standings import Race, Standing, stake

Rows: TypeAlias = list[NDArray[Any]]

# Nothing in training is larger, so a freak table is seen as merely a very rich one.
_LIMIT = 4
_CASSINOS = np.array([[BIG_CASSINO], [LITTLE_CASSINO]])
_STOCK_STEPS = np.array([[0], [8], [16], [24], [32]])
_PLACES = np.arange(4)[:, None]
_VALUE_BITS = 1 << VALUES


def features_of(rules: Rules, batch: ViewBatch, standing: Standing, odds: Floats) -> Floats:
    """A row for each position. `odds` is what `holding_odds` gives."""
    rows = [
        *_cards(rules, batch),
        *_chances(rules, batch, standing, odds),
        *progress(batch),
        *_race(standing.cards, 52),
        *_race(standing.spades, 13),
        np.broadcast_to(_settings(rules), (len(_settings(rules)), len(batch.hand))),
    ]
    features = np.concatenate([row if row.ndim > 1 else row[None] for row in rows], dtype="f4")
    return np.clip(features, -_LIMIT, _LIMIT, out=features).T


def _cards(rules: Rules, batch: ViewBatch) -> Rows:
    """What lies in the hand, on the table and out of sight."""
    places = np.array([batch.hand, batch.loose, batch.unseen])
    scale = np.array([[0.5], [0.4], [0.1]], np.float32)
    held, loose, unseen = count(places[:, None] & RANK_CARDS)
    return [
        held,
        loose,
        unseen / 3,
        *(places[:, None] & _CASSINOS != 0),
        count(places) * scale / 2,
        count(places & SPADES) * scale,
        count(places & FACES) * scale,
        points(rules, places) * scale / stake(rules),
        batch.loose == 0,
        (held > 1).sum(0),
        (held * (unseen == 0)).sum(0),
        (loose * (held + unseen == 0)).sum(0),
    ]


def _chances(rules: Rules, batch: ViewBatch, standing: Standing, odds: Floats) -> Rows:
    """What each value would capture, and who is likely to hold it."""
    loose_captures = largest_captures(rules, batch.loose)
    taken = loose_captures | batch.built
    takes = taken != 0
    sweeps = takes & (taken == batch.loose + batch.owned.sum(0)) & rules.sweeps
    prize = standing.worth(rules, taken) + floats(sweeps) / stake(rules)

    held, unseen = batch.hand & CAPTOR_CARDS, batch.unseen & CAPTOR_CARDS
    holds = held != 0
    held_worth = standing.worth(rules, held) / np.maximum(count(held), 1)
    unseen_worth = standing.worth(rules, unseen) / np.maximum(count(unseen), 1)
    own_gain = (prize + held_worth) * (takes & holds)
    gain = (prize + unseen_worth) * takes

    next_odds = odds[0]
    threat = gain * next_odds
    safe_gain = own_gain * (1 - next_odds)
    can_build = buildable(rules, loose_captures != 0, holds)
    return [
        next_odds,
        takes,
        prize,
        own_gain,
        threat,
        can_build,
        *_summed(threat),
        *_summed(own_gain),
        *_summed(safe_gain),
        *_summed(next_odds * takes),
        *_summed(can_build * (1 - next_odds)),
        (next_odds * sweeps).sum(0),
        (holds & sweeps).any(0),
        (holds & takes).sum(0) / 2,
        (next_odds * holds).sum(0),
        (held_worth * takes).sum(0),
        (held_worth * next_odds).sum(0),
        *_later_seats(rules, odds, gain, own_gain),
        *_builds(rules, batch, prize + held_worth, holds, next_odds),
    ]


def buildable(rules: Rules, sums: NDArray[Any], holds: NDArray[Any]) -> NDArray[Any]:
    """By value, whether one hand card and some loose cards add up to another hand card."""
    reached = np.bitwise_or.reduce(((sums * _VALUE_BITS).sum(0) << VALUES) * holds)
    can_build: NDArray[Any] = (reached & _VALUE_BITS != 0) & holds & (rules.highest_value >= VALUES)
    return can_build


def _later_seats(rules: Rules, odds: Floats, gain: Floats, own_gain: Floats) -> Rows:
    """The chances of those who play after the next seat: a partner, and other opponents."""
    if rules.players == 2:
        return [np.zeros((7, gain.shape[1]), np.float32)]
    partner = odds[1] * rules.partners
    others = 1 - (1 - odds[1 + rules.partners :]).prod(0)
    missed = 1 - odds[0]
    return [
        *_summed(gain * missed * partner),
        *_summed(gain * missed * others),
        *_summed(own_gain * missed * (1 - others)),
        (own_gain * others).sum(0),
    ]


def _builds(
    rules: Rules, batch: ViewBatch, prize: Floats, holds: NDArray[Any], odds: Floats
) -> Rows:
    """Whose the builds are, and how likely they are to be taken or raised."""
    is_built = batch.built != 0
    is_own = batch.built & batch.owned[0] != 0
    is_partners = batch.built & batch.owned[2 * rules.partners] != 0
    is_single = total(batch.built) == VALUES
    own, theirs = prize * is_own, prize * (is_built & ~is_own & ~is_partners)
    return [
        is_own,
        is_built & ~is_own,
        *_summed(own),
        (own * odds).sum(0),
        (own * is_single).sum(0),
        (own * is_single * _raising(rules, odds)).sum(0),
        theirs.sum(0),
        (theirs * holds).sum(0),
        (theirs * is_single * _raising(rules, floats(holds))).sum(0),
        (prize * (is_partners & ~is_own)).sum(0),
    ]


def _raising(rules: Rules, odds: Floats) -> Floats:
    """By value, about how likely a hand is to hold a card to raise it with and one to take it."""
    top = rules.highest_value
    chances = np.zeros_like(odds)
    for rank in range(1, top - 1):
        chances[: top - rank] += odds[rank - 1] * odds[rank:top]
    return np.minimum(chances, 1)


def progress(batch: ViewBatch) -> Rows:
    is_last_deal = batch.stock_size == 0
    return [
        batch.stock_size <= _STOCK_STEPS,
        batch.stock_size / 40,
        batch.hand_sizes[0] == _PLACES,
        batch.hand_sizes[1] / 4,
        batch.dealer == _PLACES,
        batch.last_capture,
        batch.last_capture * is_last_deal,
    ]


def _race(race: Race, size: int) -> Rows:
    return [race.margin * (4 / size), race.left / size, race.prospect, race.slope * 4]


def _summed(by_value: Floats) -> Rows:
    return [by_value.sum(0) / 2, by_value.max(0)]


@lru_cache(64)
def _settings(rules: Rules) -> Floats:
    settings = [
        rules.players == 3,
        rules.players == 4,
        rules.partners,
        rules.royal,
        rules.draw,
        rules.spades == "pips",
        rules.spades == "each",
        not rules.sweeps,
        rules.strict_builds,
    ]
    return np.array(settings, np.float32)[:, None]
