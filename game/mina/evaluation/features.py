"""What the judge is told about a position: the same facts of each value, and then the rest."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.engine.cards import ACES, FACES
from game.engine.rules import HAND_SIZE
from game.mina.evaluation.arrays import Facts, Floats, Ints, count, floats, total
from game.mina.evaluation.batches import Stage
from game.mina.evaluation.captures import largest_captures
from game.mina.evaluation.positions import Positions
from game.mina.evaluation.settings import settings_of

# Little in training is larger, so a freak table is seen as merely a very rich one.
_LIMIT = 5
_STOCK_SIZES = np.arange(0, 41, 2 * HAND_SIZE)


def features_of(positions: Positions) -> tuple[Floats, Floats]:
    """By fact, value and position; and then by fact and position."""
    batch = positions.batch
    facts, totals = _by_value(positions)
    by_value = np.empty((len(facts), *batch.built.shape), np.float32)
    for rows, fact in zip(by_value, facts, strict=True):
        rows[:] = fact
    stage = _stage(batch.stage).repeat(len(batch.hand), axis=1)
    overall = np.vstack([stage, *_overall(positions), *totals], dtype=np.float32)
    return by_value.clip(-_LIMIT, _LIMIT, out=by_value), overall.clip(-_LIMIT, _LIMIT, out=overall)


def _by_value(positions: Positions) -> tuple[Facts, Facts]:
    """Who can capture as each value and what it would do, and the totals over the values."""
    batch, standing, all_odds = positions
    stage, built = batch.stage, batch.built
    rules, prices, rows = stage.rules, stage.prices, stage.rows
    places = np.array(
        [batch.hand & rows.captors, batch.loose & rows.cards, batch.unseen & rows.captors]
    )
    numbers = count(places)
    held, loose, unseen = numbers
    held_worth, loose_worth, unseen_worth = standing.worth(prices, places) / np.maximum(numbers, 1)
    holds, odds = np.minimum(held, 1), all_odds[0]
    missed = 1 - odds
    # The chance that a hand of the next deal has the value.
    share = HAND_SIZE / np.maximum(count(batch.unseen), HAND_SIZE + 1) * (stage.stock_size > 0)
    dealt = 1 - np.exp(np.log1p(-share) * unseen)

    table = batch.loose + batch.owned.sum(0)
    gathered = largest_captures(rules, batch.loose)
    taken = gathered | built
    takes = floats(taken != 0)
    sweep = prices.sweep / prices.stake * stage.has_sweeps(stage.next_stock_size)
    sweeps = takes * (taken == table) * sweep
    prize = standing.worth(prices, taken) + sweeps
    gain = (prize + held_worth) * takes * holds
    offer = (prize + unseen_worth) * takes
    threat = offer * odds
    best_gain = gain.max(0)
    # Whether a capture shares a card with the viewer's best one, or with the worst threat.
    spoils = taken & _at(taken, gain.argmax(0)[None]) != 0
    averts = taken & _at(taken, threat.argmax(0)[None]) != 0
    sweepers = _sweeping(table ^ taken, rules.highest_value, odds, holds, dealt)
    they_sweep, i_sweep, dealt_sweep = sweepers * (takes * sweep)

    is_own = built & batch.owned[0] != 0
    is_ours = built & batch.owned[:: rules.sides].sum(0) != 0
    is_theirs = (built != 0) & ~is_ours
    is_single = floats(total(built) == rows.values)
    # A base is what a card can be added to: loose cards of that sum, or a build to raise.
    base = floats(gathered != 0) + is_single
    based_prize = base * (1 + prize)
    builder, their_builder = (chance * rules.in_force.has_builds for chance in (holds, odds))
    own_builds, their_builds, two_held = _sums(
        [builder, their_builder, builder], [based_prize, based_prize, holds], rules.highest_value
    )
    *played_onto, i_raise, they_raise = _leading_to(
        [based_prize, based_prize, base, based_prize, holds, odds],
        [holds, holds * missed, odds, dealt, holds, odds],
        rules.highest_value,
    )
    builds_with, safely, risk, rich_risk = (ways[rows.when_trailed] for ways in played_onto)
    is_open = is_single * rules.open_builds

    # Those who play after the next seat: a partner, and any other opponents.
    partner = all_odds[1] if rules.partners else np.zeros_like(odds)
    later = 1 - (1 - all_odds[1 + rules.partners :]).prod(0)
    for_partner, for_later = offer * missed * partner, offer * missed * later
    is_face = rows.cards & rules.in_force.values.valueless != 0

    facts: Facts = [
        *(holds, held - holds, held_worth),
        *(loose, np.bitwise_count(places[1]) & 1, loose_worth),
        *(unseen / 3, unseen == 0, unseen == 1, unseen_worth, odds * 2, dealt * 2),
        *(takes, prize, count(taken) / 3, sweeps, gain, gain * missed, threat * 2, offer * dealt),
        *(spoils * best_gain, spoils * odds * best_gain, averts * holds * threat.max(0)),
        *(they_sweep * holds * 2, i_sweep * odds * 2, dealt_sweep * 2),
        *(is_own, is_theirs, is_single, is_single * i_raise, is_single * they_raise),
        *(own_builds / 2, own_builds * holds * missed / 2, their_builds / 2, their_builds * odds),
        *(two_held * holds, builds_with * holds / 2, safely * holds / 2, risk, rich_risk / 2),
        *(is_face, rows.captors & ACES != 0, rows.values == 10, rows.values * ~is_face / 5),
        *(partner * 2, later * 2, for_partner * 2, for_later * 2, gain * missed * later * 2),
        *(is_ours & ~is_own, is_open * risk, is_open * builds_with / 2, rows.cards == 0),
    ]
    totals: Facts = [
        *(threat.sum(0), threat.max(0), (sweeps * odds).sum(0) * 2, (takes * odds).sum(0)),
        *(gain.sum(0) / 2, best_gain, (offer * dealt).sum(0), (their_builds * odds).sum(0) / 2),
        *((prize * is_own).sum(0), (prize * is_theirs).sum(0), (unseen == 0).sum(0) / 6),
        *(for_partner.sum(0), for_later.sum(0)),
    ]
    return facts, totals


def _stage(stage: Stage) -> Floats:
    """How far the round has gone, and what game it is."""
    own, next_size, *_ = stage.hand_sizes
    facts: list[ArrayLike] = [
        np.maximum(1 - np.abs(stage.stock_size - _STOCK_SIZES) / (2 * HAND_SIZE), 0),
        own == np.arange(HAND_SIZE),
        stage.dealer > np.arange(3),
        [stage.stock_size == 0, next_size == 0, not stage.has_sweeps(stage.next_stock_size)],
        settings_of(stage.rules, stage.prices),
    ]
    return np.concatenate(facts, dtype=np.float32)[:, None]


def _overall(positions: Positions) -> Facts:
    """How the races stand, and what is in each place."""
    batch, standing, _ = positions
    prices, stake = batch.stage.prices, batch.stage.prices.stake
    places = np.array([batch.hand, batch.loose, batch.unseen])
    scale = np.array([[0.5], [0.5], [0.15]], np.float32)
    first, second, *_ = standing.races
    last_capture = batch.last_capture * (batch.stage.stock_size == 0)
    return [
        *(last_capture, last_capture * prices.last_capture),
        *(batch.loose == 0, count(batch.loose) / 3),
        count(places & second.cards) * scale,
        count(places & FACES) * scale,
        prices.points(places) * scale / stake,
        *(first.margin / 8, first.left / 26, first.prospect, first.card_worth * 3 / prices.stake),
        *(
            second.margin / 3,
            second.left / 6,
            second.prospect,
            second.card_worth * 4 / prices.stake,
        ),
    ]


def _sweeping(tables: Ints, highest: int, *chances: Floats) -> Floats:
    """Each chance, for the value that sweeps a lone card or the sum of them all."""
    value = total(tables)
    can_be_swept = (tables != 0) & ((value <= highest) | (tables & (tables - 1) == 0))
    rows = (value - 1) * can_be_swept
    return np.array([_at(chance, rows) * can_be_swept for chance in chances])


def _sums(firsts: list[Floats], seconds: list[Floats], highest: int) -> Floats:
    """For each pair of lists by value, and each value: the ways that one of each add up to it."""
    first, second = np.array(firsts), np.array(seconds)
    ways = np.zeros_like(first)
    for value in range(1, highest):
        ways[:, value:highest] += first[:, value - 1, None] * second[:, : highest - value]
    return ways


def _leading_to(addends: list[Floats], aims: list[Floats], highest: int) -> Floats:
    """For each pair of lists by value, and each value: the ways that an addend makes it an aim."""
    addend, aim = np.array(addends), np.array(aims)
    ways = np.zeros_like(addend)
    for value in range(1, highest):
        ways[:, : highest - value] += addend[:, value - 1, None] * aim[:, value:highest]
    return ways


def _at(by_value: NDArray[Any], rows: Ints) -> NDArray[Any]:
    return by_value[rows, np.arange(by_value.shape[1])]
