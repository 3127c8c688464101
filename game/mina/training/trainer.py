"""A training run: play a batch of rounds, learn from it, and repeat."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from game.engine import DECK, Rules, open_round, view_of
from game.mina.evaluation.batches import STAND
from game.mina.evaluation.features import features_of
from game.mina.evaluation.hand_reader import SIGNS, no_leanings, reader_inputs
from game.mina.evaluation.judge import Judge
from game.mina.evaluation.network import Network
from game.mina.evaluation.positions import Positions
from game.mina.evaluation.weights import Weights
from game.mina.training.games import draw_openings
from game.mina.training.learners import Learner, judge_arrays, judge_gradients, reader_gradients
from game.mina.training.optimisers import Adam, Soap
from game.mina.training.selfplay import SelfPlay

BATCH_ROUNDS = 128
DEFAULT_RATE = 2e-3
_MIXED, _FINDINGS, _HEAD_LAYERS, _READER_LAYERS = 128, 64, (160, 64), (160,)
_JUDGE_PASSES, _READER_PASSES = 1.6, 0.8


class Progress(NamedTuple):
    rounds: int
    """Played since the last report."""
    error: float
    """The judge's root mean square error on those rounds, in stakes, before it learnt from them."""


def untrained(seed: int) -> Weights:
    rng, rules = np.random.default_rng(seed), Rules()
    view = view_of(open_round(rules, DECK, dealer=1), seat=0)
    positions = Positions.of([view], [[STAND]], no_leanings(rules))
    by_value, overall = map(len, features_of(positions))
    judge = Judge(
        value=Network.random((by_value, _MIXED), rng),
        context=Network.random((overall, _MIXED), rng),
        finder=Network.random((_MIXED, _FINDINGS), rng),
        head=Network.untrained((_FINDINGS + overall, *_HEAD_LAYERS, 1), rng),
    )
    # At full size, what all the values share would drown what tells them apart.
    judge.context.weights[0][:] /= 3
    inputs = reader_inputs(positions.batch.stage, np.zeros((1, SIGNS)), np.array([0])).shape[1]
    return Weights(judge, Network.untrained((inputs, *_READER_LAYERS, len(DECK)), rng))


def train(
    weights: Weights, rounds: int, seed: int, rate: float = DEFAULT_RATE
) -> Iterator[Progress]:
    """Improve the weights in place. The learning rate falls steadily to nothing."""
    (judge, reader), rng, shuffler = weights, np.random.default_rng(seed), Random(seed)
    soaps = [Soap(array) for array in judge_arrays(judge)]
    adams = [Adam(array) for array in (*reader.weights, *reader.biases)]
    judge_learner = Learner(soaps, partial(judge_gradients, judge), rng)
    reader_learner = Learner(adams, partial(reader_gradients, reader), rng)
    for played in range(0, rounds, BATCH_ROUNDS):
        batch = min(BATCH_ROUNDS, rounds - played)
        positions, hands = SelfPlay(weights, draw_openings(batch, shuffler), rng).play()
        sample = (np.moveaxis(facts[::16], 0, -1) for facts in positions.inputs)
        errors = judge.corrections(*sample) - positions.answers[::16]
        rate_now = rate * (1 - played / rounds)
        judge_learner.learn(positions, rate_now, _JUDGE_PASSES)
        reader_learner.learn(hands, rate_now, _READER_PASSES)
        yield Progress(batch, float(np.sqrt(np.mean(errors**2))))
