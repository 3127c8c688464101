"""The judge: how far ahead a seat can expect its side to finish the round.

One small network looks at each value in turn, so what it learns about 7s it knows about 8s too,
and a game can have as many values as it likes. Another makes a lead out of their findings.
"""

from typing import NamedTuple

import numpy as np

from game.mina.evaluation.arrays import Floats
from game.mina.evaluation.features import features_of
from game.mina.evaluation.network import Network, rectify
from game.mina.evaluation.positions import Positions

# Keeps the sum over the values about as large as the other inputs.
POOLING = 0.25
# This many positions' layers fit in the processor's cache.
_AT_ONCE = 96


class Layers(NamedTuple):
    """What the judge makes of its inputs. The first three have a block of rows for each value."""

    by_value: Floats
    mixed: Floats
    findings: Floats
    head: list[Floats]


class Judge(NamedTuple):
    value: Network
    """One layer, from a value's own facts."""
    context: Network
    """One layer, from the rest of the position. It is added to each value's."""
    finder: Network
    head: Network

    def leads(self, positions: Positions) -> Floats:
        corrections = self.corrections(*features_of(positions))
        return positions.standing.lead + positions.batch.stage.prices.stake * corrections

    def corrections(self, by_value: Floats, overall: Floats) -> Floats:
        """To the lead on the piles alone, in stakes."""
        parts = (slice(at, at + _AT_ONCE) for at in range(0, overall.shape[1], _AT_ONCE))
        outputs = [self.layers(by_value[..., part], overall[:, part]).head[-1] for part in parts]
        return np.vstack(outputs)[:, 0]

    def layers(self, by_value: Floats, overall: Floats) -> Layers:
        facts, values, positions = by_value.shape
        rows = by_value.reshape(facts, -1).T
        # The context's biases serve for both.
        mixed = rows @ self.value.weights[0]
        mixed.reshape(values, positions, -1)[:] += self.context(overall.T)
        findings = rectify(self.finder(rectify(mixed)))
        pooled = POOLING * findings.reshape(values, positions, -1).sum(0)
        return Layers(rows, mixed, findings, self.head.activations(np.hstack([pooled, overall.T])))
