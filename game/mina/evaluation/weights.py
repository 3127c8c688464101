"""All that Mina has learnt, in one file."""

from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from game.mina.evaluation.arrays import Floats
from game.mina.evaluation.judge import Judge
from game.mina.evaluation.network import Network

SHIPPED = Path(__file__).with_name("weights.npz")


class Weights(NamedTuple):
    judge: Judge
    hand_reader: Network

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as arrays:
            judge = Judge(*(Network.from_arrays(name, arrays) for name in Judge._fields))
            return cls(judge, Network.from_arrays("hand_reader", arrays))

    def arrays(self) -> dict[str, Floats]:
        networks = self.judge._asdict() | {"hand_reader": self.hand_reader}
        named = (network.as_arrays(name) for name, network in networks.items())
        return {name: array for arrays in named for name, array in arrays.items()}

    def save(self, path: Path) -> None:
        """Replace the file in one step, so that a stopped run never leaves half of one."""
        draft = path.with_name(f"{path.name}.part")
        with draft.open("wb") as file:
            np.savez(file, allow_pickle=False, **self.arrays())
        draft.replace(path)


@cache
def shipped() -> Weights:
    return Weights.load(SHIPPED)
