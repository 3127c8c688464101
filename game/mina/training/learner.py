"""Fitting a network to recent examples, by gradient descent."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from game.mina.arrays import Floats
from game.mina.network import Network
from game.mina.training.optimisers import Adam

# Given a network's outputs and the examples' answers, the slope of the loss at each output.
Slope: TypeAlias = Callable[[Floats, Floats], Floats]

_STEP_SIZE = 1024


class BaseLearner(ABC):
    """Changes its weights in place. It has an optimiser for each array that `gradients` gives."""

    _REMEMBERED = 1 << 19

    def __init__(self, optimisers: Sequence[Adam], rng: np.random.Generator) -> None:
        self._optimisers, self._rng = optimisers, rng
        self._examples = np.empty((0, 0), np.float32)
        self._seen = 0

    def learn(self, inputs: Floats, answers: Floats, rate: float, passes: float) -> None:
        """Remember these examples, then study `passes` times as many, drawn from the latest."""
        self._remember(np.concatenate([inputs, answers], axis=1))
        width = inputs.shape[1]
        for _ in range(max(1, round(passes * len(inputs) / _STEP_SIZE))):
            drawn = self._rng.integers(min(self._seen, self._REMEMBERED), size=_STEP_SIZE)
            examples = self._examples[drawn]
            gradients = self.gradients(examples[:, :width], examples[:, width:])
            for optimiser, gradient in zip(self._optimisers, gradients, strict=True):
                optimiser.step(gradient, rate)

    @abstractmethod
    def gradients(self, inputs: Floats, answers: Floats) -> list[Floats]:
        """Of the mean loss."""

    def _remember(self, examples: Floats) -> None:
        if not self._seen:
            self._examples = np.empty((self._REMEMBERED, examples.shape[1]), np.float32)
        self._examples[(self._seen + np.arange(len(examples))) % self._REMEMBERED] = examples
        self._seen += len(examples)


class Learner(BaseLearner):
    def __init__(self, network: Network, slope: Slope, rng: np.random.Generator) -> None:
        super().__init__([Adam(array) for array in (*network.weights, *network.biases)], rng)
        self._network, self._slope = network, slope

    def gradients(self, inputs: Floats, answers: Floats) -> list[Floats]:
        *layers, outputs = self._network.activations(inputs)
        slope = self._slope(outputs, answers) / len(inputs)
        return backpropagate(self._network, layers, slope)[0]


def backpropagate(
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
