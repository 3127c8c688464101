"""The expert's own judge of a Classic position.

One small network looks at each rank in turn, so what it learns about 7s it knows about 8s too.
Another makes a lead out of the sum of its findings.
"""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from game.engine.cards import RANKS
from game.mina.arrays import Floats
from game.mina.classic.features import features_of
from game.mina.evaluator import Positions
from game.mina.network import Network, load_networks, rectify, save_networks

# Keeps the sum over the ranks about as large as the other inputs.
POOLING = 0.25
# This many positions' layers fit in the processor's cache.
_AT_ONCE = 128


class Layers(NamedTuple):
    """What the valuer makes of its inputs. The first three have a block of rows for each rank."""

    by_rank: Floats
    mixed: Floats
    findings: Floats
    overall: Floats
    head: list[Floats]


class Valuer(NamedTuple):
    rank: Network
    """One layer, from a rank's own facts."""
    context: Network
    """One layer, from the rest of the position. It is added to each rank's."""
    finder: Network
    head: Network

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(*load_networks(path, cls._fields))

    def save(self, path: Path) -> None:
        save_networks(path, self._asdict())

    def judge(self, positions: Positions) -> Floats:
        """The lead that the viewer can expect when the round ends."""
        return positions.standing.lead + self(features_of(positions))[:, 0]

    def __call__(self, inputs: Floats) -> Floats:
        starts = range(0, len(inputs), _AT_ONCE)
        return np.vstack([self.layers(inputs[at : at + _AT_ONCE]).head[-1] for at in starts])

    def layers(self, inputs: Floats) -> Layers:
        facts = len(self.rank.weights[0])
        size = facts * len(RANKS)
        by_rank, overall = inputs.T[:size].reshape(facts, -1).T, inputs[:, size:]
        # The context's biases serve for both.
        mixed = by_rank @ self.rank.weights[0]
        mixed.reshape(len(RANKS), len(inputs), -1)[:] += self.context(overall)
        findings = rectify(self.finder(rectify(mixed)))
        pooled = POOLING * findings.reshape(len(RANKS), len(inputs), -1).sum(0)
        head = self.head.activations(np.hstack([pooled, overall]))
        return Layers(by_rank, mixed, findings, overall, head)
