"""Training the expert's valuer, on rounds that it plays against itself."""

from collections.abc import Iterator

import numpy as np

from game.engine.cards import RANKS
from game.mina.arrays import Floats
from game.mina.classic.features import RANK_FACTS, features_of
from game.mina.classic.valuer import POOLING, Valuer
from game.mina.network import Network
from game.mina.training.classic_selfplay import examples_for, opening, play_rounds
from game.mina.training.learner import BaseLearner, backpropagate
from game.mina.training.optimisers import Soap
from game.mina.training.trainer import DEFAULT_RATE, Progress

_BATCH_ROUNDS = 256
_MIXED, _FINDINGS, _HEAD_LAYERS = 96, 48, (128, 64)
_PASSES = 1.6


class ValuerLearner(BaseLearner):
    _REMEMBERED = 1 << 17

    def __init__(self, valuer: Valuer, rng: np.random.Generator) -> None:
        super().__init__([Soap(array) for array in learnt_arrays(valuer)], rng)
        self._valuer = valuer

    def gradients(self, inputs: Floats, answers: Floats) -> list[Floats]:
        """Of half the mean squared error."""
        valuer, by_position = self._valuer, (len(RANKS), len(inputs), -1)
        by_rank, mixed, findings, overall, (*layers, outputs) = valuer.layers(inputs)
        head, slope = backpropagate(valuer.head, layers, (outputs - answers) / len(inputs))
        slope = POOLING * slope @ valuer.head.weights[0][: findings.shape[1]].T
        slope = (slope * (findings > 0).reshape(by_position)).reshape(findings.shape)
        finder, _ = backpropagate(valuer.finder, [mixed], slope)
        slope = slope @ valuer.finder.weights[0].T
        slope *= mixed > 0
        context, _ = backpropagate(valuer.context, [overall], slope.reshape(by_position).sum(0))
        return [by_rank.T @ slope, *context, *finder, *head]


def learnt_arrays(valuer: Valuer) -> list[Floats]:
    rank, *others = valuer
    return [*rank.weights, *(array for one in others for array in (*one.weights, *one.biases))]


def untrained_valuer(seed: int) -> Valuer:
    rng = np.random.default_rng(seed)
    deals, _ = opening(1, rng)
    overall = features_of(deals.choices().positions).shape[1] - RANK_FACTS * len(RANKS)
    valuer = Valuer(
        rank=Network.random((RANK_FACTS, _MIXED), rng),
        context=Network.random((overall, _MIXED), rng),
        finder=Network.random((_MIXED, _FINDINGS), rng),
        head=Network.untrained((_FINDINGS + overall, *_HEAD_LAYERS, 1), rng),
    )
    # At full size, what all the ranks share would drown what tells them apart.
    valuer.context.weights[0][:] /= 3
    return valuer


def train_valuer(
    valuer: Valuer, rounds: int, seed: int, rate: float = DEFAULT_RATE
) -> Iterator[Progress]:
    """Improve the valuer in place. The learning rate falls steadily to nothing."""
    rng = np.random.default_rng(seed)
    learner = ValuerLearner(valuer, rng)
    for played in range(0, rounds, _BATCH_ROUNDS):
        batch = min(_BATCH_ROUNDS, rounds - played)
        examples = examples_for(play_rounds(valuer, *opening(batch, rng), rng))
        errors = valuer(examples.inputs[::16]) - examples.answers[::16]
        learner.learn(*examples, rate * (1 - played / rounds), _PASSES)
        yield Progress(batch, float(np.sqrt(np.mean(errors**2))))
