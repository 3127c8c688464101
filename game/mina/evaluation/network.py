"""A small neural network, as plain arrays."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from game.mina.evaluation.arrays import Floats


class Network(NamedTuple):
    """Fully connected layers with a rectifier between each two. A row of input is one case."""

    weights: tuple[Floats, ...]
    biases: tuple[Floats, ...]

    @classmethod
    def random(cls, widths: Sequence[int], rng: np.random.Generator) -> Self:
        weights = [
            rng.normal(0, (2 / inputs) ** 0.5, (inputs, outputs)).astype(np.float32)
            for inputs, outputs in pairwise(widths)
        ]
        return cls(tuple(weights), tuple(np.zeros(width, np.float32) for width in widths[1:]))

    @classmethod
    def untrained(cls, widths: Sequence[int], rng: np.random.Generator) -> Self:
        """Random hidden layers under a last layer of zeros, so that every answer starts as 0."""
        network = cls.random(widths, rng)
        network.weights[-1][:] = 0
        return network

    @classmethod
    def from_arrays(cls, name: str, arrays: Mapping[str, Floats]) -> Self:
        layers = range(sum(key.startswith(f"{name}_weights_") for key in arrays))
        return cls(
            tuple(arrays[f"{name}_weights_{layer}"] for layer in layers),
            tuple(arrays[f"{name}_biases_{layer}"] for layer in layers),
        )

    def as_arrays(self, name: str) -> dict[str, Floats]:
        return {
            f"{name}_{field}_{layer}": array
            for field, arrays in self._asdict().items()
            for layer, array in enumerate(arrays)
        }

    def __call__(self, inputs: Floats) -> Floats:
        return self.activations(inputs)[-1]

    def activations(self, inputs: Floats) -> list[Floats]:
        """The inputs, and then what each layer makes of them."""
        layers = [inputs]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            layer = layers[-1] @ weights
            layer += biases
            if weights is not self.weights[-1]:
                rectify(layer)
            layers.append(layer)
        return layers


def rectify(layer: Floats) -> Floats:
    """In place. `clip` takes a third of the time of `maximum`."""
    return layer.clip(0, np.inf, out=layer)
