"""Fitting a network to recent examples, by gradient descent with Adam."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from game.mina.arrays import Floats
from game.mina.network import Network

# Given a network's outputs and the examples' answers, the slope of the loss at each output.
Slope: TypeAlias = Callable[[Floats, Floats], Floats]

_STEP_SIZE = 1024
_REMEMBERED = 1 << 19
_MOMENTUM, _SMOOTHING = 0.9, 0.995
_WEIGHT_DECAY = 0.05


class Learner:
    """Changes its network in place."""

    def __init__(self, network: Network, slope: Slope, rng: np.random.Generator) -> None:
        self._network, self._slope, self._rng = network, slope, rng
        self._arrays = (*network.weights, *network.biases)
        self._means = [np.zeros_like(array) for array in self._arrays]
        self._squares = [np.zeros_like(array) for array in self._arrays]
        self._steps = 0
        self._examples = np.empty((0, 0), np.float32)
        self._seen = 0

    def learn(self, inputs: Floats, answers: Floats, rate: float, passes: float) -> None:
        """Remember these examples, then study `passes` times as many, drawn from the latest."""
        self._remember(np.concatenate([inputs, answers], axis=1))
        width = inputs.shape[1]
        for _ in range(max(1, round(passes * len(inputs) / _STEP_SIZE))):
            drawn = self._rng.integers(min(self._seen, _REMEMBERED), size=_STEP_SIZE)
            examples = self._examples[drawn]
            self._step(self.gradients(examples[:, :width], examples[:, width:]), rate)

    def gradients(self, inputs: Floats, answers: Floats) -> list[Floats]:
        """Of the mean loss, for each layer's weights and then for each layer's biases."""
        *layers, outputs = self._network.activations(inputs)
        slope = self._slope(outputs, answers) / len(inputs)
        weights: list[Floats] = []
        biases: list[Floats] = []
        for depth in reversed(range(len(layers))):
            weights.insert(0, layers[depth].T @ slope)
            biases.insert(0, slope.sum(0))
            if depth:
                slope = slope @ self._network.weights[depth].T
                slope *= layers[depth] > 0
        return weights + biases

    def _remember(self, examples: Floats) -> None:
        if not self._seen:
            self._examples = np.empty((_REMEMBERED, examples.shape[1]), np.float32)
        self._examples[(self._seen + np.arange(len(examples))) % _REMEMBERED] = examples
        self._seen += len(examples)

    def _step(self, gradients: list[Floats], rate: float) -> None:
        self._steps += 1
        unbiased = (1 - _SMOOTHING**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        for array, mean, square, gradient in zip(
            self._arrays, self._means, self._squares, gradients, strict=True
        ):
            # An unused weight's averages would sink into subnormal numbers, which are very slow.
            gradient += 1e-15
            mean += (1 - _MOMENTUM) * (gradient - mean)
            square += (1 - _SMOOTHING) * (gradient * gradient - square)
            array *= 1 - rate * _WEIGHT_DECAY
            array -= rate * unbiased * mean / (np.sqrt(square) + 1e-8)
