"""Fitting the networks to recent examples, by gradient descent."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from game.mina.evaluation.arrays import Floats
from game.mina.evaluation.judge import POOLING, Judge
from game.mina.evaluation.network import Network
from game.mina.training.optimisers import Adam
from game.mina.training.selfplay import Examples, joined

# Of the loss, summed over some examples: one array for each that is learnt.
Gradients: TypeAlias = Callable[[Examples], list[Floats]]

_STEP_SIZE = 1024
# Each batch is of one game, so a step draws on enough of them to meet most games.
_REMEMBERED_BATCHES = 40


class Learner:
    """Changes weights in place. It has an optimiser for each array that `gradients` gives."""

    def __init__(
        self, optimisers: Sequence[Adam], gradients: Gradients, rng: np.random.Generator
    ) -> None:
        self._optimisers, self._gradients, self._rng = optimisers, gradients, rng
        self._batches: deque[Examples] = deque(maxlen=_REMEMBERED_BATCHES)

    def learn(self, examples: Examples, rate: float, passes: float) -> None:
        """Remember these examples, then study `passes` times as many, drawn from the latest."""
        self._batches.append(examples)
        for _ in range(max(1, round(passes * len(examples.answers) / _STEP_SIZE))):
            by_shape = map(self._gradients, self._drawn())
            for optimiser, *parts in zip(self._optimisers, *by_shape, strict=True):
                optimiser.step(sum(parts) / _STEP_SIZE, rate)

    def _drawn(self) -> list[Examples]:
        """Games with different numbers of values can't share an array."""
        by_shape = defaultdict(list)
        for inputs, answers in self._batches:
            drawn = self._rng.integers(len(answers), size=_STEP_SIZE // len(self._batches))
            some = Examples(tuple(array[drawn] for array in inputs), answers[drawn])
            by_shape[inputs[0].shape[1:]].append(some)
        return list(map(joined, by_shape.values()))


def judge_arrays(judge: Judge) -> list[Floats]:
    value, *others = judge
    return [*value.weights, *(array for one in others for array in (*one.weights, *one.biases))]


def judge_gradients(judge: Judge, examples: Examples) -> list[Floats]:
    """Of half the squared error, in the order of `judge_arrays`."""
    by_value, overall = (np.moveaxis(array, 0, -1) for array in examples.inputs)
    by_position = (*by_value.shape[1:], -1)
    rows, mixed, findings, (*layers, outputs) = judge.layers(by_value, overall)
    head, slope = _backpropagate(judge.head, layers, outputs - examples.answers[:, None])
    slope = POOLING * slope @ judge.head.weights[0][: findings.shape[1]].T
    slope = (slope * (findings > 0).reshape(by_position)).reshape(findings.shape)
    finder, _ = _backpropagate(judge.finder, [mixed], slope)
    slope = slope @ judge.finder.weights[0].T
    slope *= mixed > 0
    context, _ = _backpropagate(judge.context, [overall.T], slope.reshape(by_position).sum(0))
    return [rows.T @ slope, *context, *finder, *head]


def reader_gradients(reader: Network, examples: Examples) -> list[Floats]:
    """Of the cross-entropy. An answer is the cards held, then each card's odds by chance alone."""
    *layers, leanings = reader.activations(*examples.inputs)
    held, chance = np.hsplit(examples.answers, 2)
    weight = chance * np.exp(np.minimum(leanings, 20))
    return _backpropagate(reader, layers, weight / (weight + 1 - chance + 1e-9) - held)[0]


def _backpropagate(
    network: Network, layers: Sequence[Floats], slope: Floats
) -> tuple[list[Floats], Floats]:
    """The gradients of the weights and then of the biases, and the slope at the first layer.

    `layers` are what went into each layer, and `slope` is at the outputs.
    """
    weights: list[Floats] = []
    biases: list[Floats] = []
    for depth in reversed(range(len(layers))):
        weights.insert(0, layers[depth].T @ slope)
        biases.insert(0, slope.sum(0))
        if depth:
            slope = slope @ network.weights[depth].T
            slope *= layers[depth] > 0
    return weights + biases, slope
