"""What the valuer is told about a Classic position: the same facts of each rank, then the rest."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine.cards import FACES, RANKS, SPADES
from game.engine.rules import HAND_SIZE
from game.mina.arrays import RANK_CARDS, VALUES, Floats, Ints, count, floats, points, total
from game.mina.captures import largest_captures
from game.mina.evaluator import Positions
from game.mina.features import Rows

RANK_FACTS = 44

# Little in training is larger, so a freak table is seen as merely a very rich one.
_LIMIT = 5
_RANKS = VALUES[: len(RANKS)]
_IS_FACE = RANK_CARDS & FACES != 0
_NUMBERS = int((~_IS_FACE).sum())
_STOCK_SIZES = np.arange(0, 41, 2 * HAND_SIZE)[:, None]
_HAND_SIZES = np.arange(HAND_SIZE)[:, None]


def features_of(positions: Positions) -> Floats:
    """A row for each position: the first fact of all 13 ranks, then the next, and last the rest."""
    by_rank, summed = _by_rank(positions)
    overall = np.vstack([*_overall(positions), *summed], dtype=np.float32)
    size = RANK_FACTS * len(RANKS)
    features = np.empty((size + len(overall), overall.shape[1]), np.float32)
    blocks = features[:size].reshape(RANK_FACTS, len(RANKS), -1)
    for rows, fact in zip(blocks, by_rank, strict=True):
        rows[:] = fact
    features[size:] = overall
    return features.clip(-np.inf, _LIMIT, out=features).T


def _by_rank(positions: Positions) -> tuple[Rows, Rows]:
    """Who has each rank and what it would do, and the totals that the ranks need to know."""
    rules, batch, standing, all_odds = positions
    odds, built = all_odds[0, : len(RANKS)], batch.built[: len(RANKS)]
    places = np.array([batch.hand, batch.loose, batch.unseen])[:, None] & RANK_CARDS
    numbers = count(places)
    held, loose, unseen = numbers
    held_worth, loose_worth, unseen_worth = standing.worth(rules, places) / np.maximum(numbers, 1)
    holds, missed = np.minimum(held, 1), 1 - odds
    # The chance that a hand of the next deal has the rank.
    share = HAND_SIZE / np.maximum(count(batch.unseen), HAND_SIZE + 1) * (batch.stock_size > 0)
    dealt = 1 - np.exp(np.log1p(-share) * unseen)

    table = batch.loose + batch.owned.sum(0)
    gathered = largest_captures(rules, batch.loose)[: len(RANKS)]
    taken = gathered | built
    takes = floats(taken != 0)
    sweeps = takes * (taken == table)
    prize = standing.worth(rules, taken) + sweeps
    gain = (prize + held_worth) * takes * holds
    offer = (prize + unseen_worth) * takes
    threat = offer * odds
    best_gain = gain.max(0)
    # Whether a capture shares a card with the viewer's best one, or with the worst threat.
    spoils = taken & _at(taken, gain.argmax(0)[None]) != 0
    averts = taken & _at(taken, threat.argmax(0)[None]) != 0
    they_sweep, i_sweep, dealt_sweep = _sweeping(table ^ taken, odds, holds, dealt) * takes

    is_own, is_theirs = built & batch.owned[:, None] != 0
    is_single = floats(total(built) == _RANKS)
    # A base is what a card can be added to: loose cards of that sum, or a build to raise.
    base = floats(gathered != 0) + is_single
    based_prize = base * (1 + prize)
    own_builds, their_builds, two_held = _sums(
        [holds, odds, holds], [based_prize, based_prize, holds]
    )
    builds_with, safely, risk, rich_risk, i_raise, they_raise = _leading_to(
        [based_prize, based_prize, base, based_prize, holds, odds],
        [holds, holds * missed, odds, dealt, holds, odds],
    )
    facts: Rows = [
        *(holds, held - holds, held_worth),
        *(loose, np.bitwise_count(places[1]) & 1, loose_worth),
        *(unseen / 3, unseen == 0, unseen == 1, unseen_worth, odds * 2, dealt * 2),
        *(takes, prize, count(taken) / 3, sweeps, gain, gain * missed, threat * 2, offer * dealt),
        *(spoils * best_gain, spoils * odds * best_gain, averts * holds * threat.max(0)),
        *(they_sweep * holds * 2, i_sweep * odds * 2, dealt_sweep * 2),
        *(is_own, is_theirs, is_single, is_single * i_raise, is_single * they_raise),
        *(own_builds / 2, own_builds * holds * missed / 2, their_builds / 2, their_builds * odds),
        *(two_held * holds, builds_with * holds / 2, safely * holds / 2, risk, rich_risk / 2),
        *(_IS_FACE, _RANKS == 1, _RANKS == _NUMBERS, _RANKS * ~_IS_FACE / 5),
    ]
    totals: Rows = [
        *(threat.sum(0), threat.max(0), (sweeps * odds).sum(0) * 2, (takes * odds).sum(0)),
        *(gain.sum(0) / 2, best_gain, (offer * dealt).sum(0), (their_builds * odds).sum(0) / 2),
        *((prize * is_own).sum(0), (prize * is_theirs).sum(0), (unseen == 0).sum(0) / 6),
    ]
    return facts, totals


def _overall(positions: Positions) -> Rows:
    """How far the round has gone, how the races stand, and what is in each place."""
    rules, batch, standing, _ = positions
    places = np.array([batch.hand, batch.loose, batch.unseen])
    scale = np.array([[0.5], [0.5], [0.15]], np.float32)
    cards, spades = standing.cards, standing.spades
    return [
        batch.stock_size == _STOCK_SIZES,
        batch.hand_sizes[0] == _HAND_SIZES,
        batch.dealer,
        batch.last_capture * (batch.stock_size == 0),
        batch.loose == 0,
        count(batch.loose) / 3,
        count(places & SPADES) * scale,
        count(places & FACES) * scale,
        points(rules, places) * scale,
        *(cards.margin / 8, cards.left / 26, cards.prospect, standing.card_worth * 3),
        *(spades.margin / 3, spades.left / 6, spades.prospect, standing.spade_worth * 4),
    ]


def _sweeping(tables: Ints, *chances: Floats) -> Floats:
    """Each chance, for the rank that sweeps a lone card or cards that add up to 10 or less."""
    value = total(tables).astype(np.int64)
    can_be_swept = (tables != 0) & ((value <= _NUMBERS) | (tables & (tables - 1) == 0))
    rows = (value - 1) * can_be_swept
    return np.array([_at(chance, rows) * can_be_swept for chance in chances])


def _sums(firsts: list[Floats], seconds: list[Floats]) -> Floats:
    """For each pair of lists by rank, and each value: the ways that one of each add up to it."""
    first, second = np.array(firsts), np.array(seconds)
    ways = np.zeros_like(first)
    for rank in range(1, _NUMBERS):
        ways[:, rank:_NUMBERS] += first[:, rank - 1, None] * second[:, : _NUMBERS - rank]
    return ways


def _leading_to(addends: list[Floats], aims: list[Floats]) -> Floats:
    """For each pair of lists by rank, and each rank: the ways that an addend takes it to an aim."""
    addend, aim = np.array(addends), np.array(aims)
    ways = np.zeros_like(addend)
    for rank in range(1, _NUMBERS):
        ways[:, : _NUMBERS - rank] += addend[:, rank - 1, None] * aim[:, rank:_NUMBERS]
    return ways


def _at(by_rank: NDArray[Any], rows: Ints) -> NDArray[Any]:
    return np.take_along_axis(by_rank, rows, axis=0)
