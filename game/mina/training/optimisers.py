"""Ways to move one array of weights down its gradient. Each changes its array in place."""

import numpy as np

from game.mina.evaluation.arrays import Floats


class Adam:
    _MOMENTUM, _SMOOTHING, _DECAY = 0.9, 0.995, 0.05

    def __init__(self, array: Floats) -> None:
        self._array = array
        self._mean, self._square = np.zeros_like(array), np.zeros_like(array)
        self._steps = 0

    def step(self, gradient: Floats, rate: float) -> None:
        self._steps += 1
        # An unused weight's averages would sink into subnormal numbers, which are very slow.
        gradient = gradient + 1e-15
        self._mean += (1 - self._MOMENTUM) * (gradient - self._mean)
        self._array *= 1 - rate * self._DECAY
        unbiased = (1 - self._SMOOTHING**self._steps) ** 0.5 / (1 - self._MOMENTUM**self._steps)
        self._array -= self._scaled(rate * unbiased * self._mean, gradient)

    def _scaled(self, mean: Floats, gradient: Floats) -> Floats:
        """A step is shorter where the gradient has been larger."""
        self._square += (1 - self._SMOOTHING) * (gradient * gradient - self._square)
        return mean / (np.sqrt(self._square) + 1e-8)


class Soap(Adam):
    """Adam along the principal axes of the gradients' rows and columns (Vyas and others, 2024).

    The judge's inputs overlap a great deal, which slows plain Adam down several times over.
    """

    _MOMENTUM, _SMOOTHING, _DECAY = 0.95, 0.99, 0.02
    _STEPS_TO_NEW_AXES, _WARM_UP, _LONGEST = 40, 100, 2

    def __init__(self, array: Floats) -> None:
        super().__init__(np.atleast_2d(array))
        self._spreads = [np.zeros((size, size)) for size in self._array.shape]
        self._axes = [np.eye(size, dtype=np.float32) for size in self._array.shape]
        self._limit = 0.0

    def step(self, gradient: Floats, rate: float) -> None:
        gradient = np.atleast_2d(gradient)
        for spread, rows in zip(self._spreads, (gradient, gradient.T), strict=True):
            spread += (1 - self._SMOOTHING) * (rows @ rows.T + 1e-30 - spread)
        if self._steps % self._STEPS_TO_NEW_AXES == 0:
            self._axes = [np.linalg.eigh(spread)[1].astype(np.float32) for spread in self._spreads]
        rate *= min((self._steps + 1) / self._WARM_UP, 1)
        self._limit = rate * self._LONGEST
        super().step(gradient, rate)

    def _scaled(self, mean: Floats, gradient: Floats) -> Floats:
        left, right = self._axes
        step = super()._scaled(left.T @ mean @ right, left.T @ gradient @ right + 1e-15)
        turned_back: Floats = left @ step.clip(-self._limit, self._limit) @ right.T
        return turned_back
