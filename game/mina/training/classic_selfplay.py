"""Rounds of Classic that the valuer plays against itself, wholly in arrays."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.engine import DECK, Rules, open_round, view_of
from game.engine.rules import HAND_SIZE
from game.mina.arrays import Floats, Ints
from game.mina.batches import batch_of
from game.mina.classic.deals import Deals
from game.mina.classic.features import features_of
from game.mina.classic.valuer import Valuer
from game.mina.evaluator import best_of_runs
from game.mina.guesses import SIGNS
from game.mina.standings import standing_of
from game.mina.training.selfplay import TRACE, Examples, joined, wandering

_DEALER = 1
_TURNS_A_DEAL = 2 * HAND_SIZE


class Decision(NamedTuple):
    """One turn of every round, as its mover sees it."""

    moves: Ints
    features: Floats
    standing: Floats
    chosen: Floats
    best: Floats
    then: Deals


def opening(rounds: int, rng: np.random.Generator) -> tuple[Deals, Ints]:
    """The first deals, and a row of cards for each stock."""
    rules = Rules()
    states = [open_round(rules, rng.permutation(DECK).tolist(), _DEALER) for _ in range(rounds)]
    batch = batch_of([view_of(state, state.turn) for state in states])
    hands = np.array([state.hands[_DEALER] for state in states])
    no_signs = np.zeros((rounds, SIGNS), np.float32)
    return Deals(rules, batch, hands, (no_signs, no_signs)), np.array([one.stock for one in states])


def play_rounds(
    valuer: Valuer, deals: Deals, stocks: Ints, rng: np.random.Generator
) -> list[Decision]:
    steps = list(_play_deal(valuer, deals, rng))
    for at in range(0, stocks.shape[1], _TURNS_A_DEAL):
        steps += _play_deal(valuer, _dealt(steps[-1].then, stocks[:, at : at + _TURNS_A_DEAL]), rng)
    return steps


def examples_for(steps: list[Decision]) -> Examples:
    """Work back from the score. A move made to explore is not held against the one before."""
    lead = final_lead(steps[-1].then)
    outcomes = [lead, -lead]
    examples = []
    for turn, step in reversed(list(enumerate(steps))):
        seat, ends_deal = turn % 2, (turn + 1) % _TURNS_A_DEAL == 0
        # Between deals both players know the same, so one position serves them both.
        outcome = (outcomes[seat] - outcomes[1 - seat]) / 2 if ends_deal else outcomes[seat]
        examples.append(Examples(step.features, (outcome - step.standing)[:, None]))
        outcomes[seat] = step.best + TRACE * (outcome - step.chosen)
        if ends_deal:
            outcomes[1 - seat] = -outcomes[seat]
    return joined(examples)


def final_lead(ended: Deals) -> Floats:
    """The first player's, once whoever captured last has taken what is left."""
    batch = ended.batch
    piles = batch.piles | batch.loose * (batch.last_capture == np.array([[1], [-1]]))
    return standing_of(ended.rules, batch._replace(piles=piles, loose=0 * batch.loose)).lead


def _play_deal(valuer: Valuer, deals: Deals, rng: np.random.Generator) -> Iterator[Decision]:
    for _ in range(_TURNS_A_DEAL):
        moves, sizes, positions = deals.choices()
        features, standing = features_of(positions), positions.standing.lead
        leads = standing + valuer(features)[:, 0]
        chosen = best_of_runs(leads + wandering(len(leads), rng), sizes)
        best = leads[best_of_runs(leads, sizes)]
        deals = deals.after(moves[:, chosen])
        yield Decision(
            moves[:, chosen], features[chosen], standing[chosen], leads[chosen], best, deals
        )


def _dealt(ended: Deals, cards: Ints) -> Deals:
    """Two cards at a time, as the engine deals them."""
    own, other = cards.reshape(len(cards), -1, 2, 2).sum((1, 3)).T
    batch = ended.batch._replace(
        hand=own,
        unseen=ended.batch.unseen ^ own,
        stock_size=ended.batch.stock_size - _TURNS_A_DEAL,
        hand_sizes=ended.batch.hand_sizes + HAND_SIZE,
    )
    return ended._replace(batch=batch, other_hand=other)
