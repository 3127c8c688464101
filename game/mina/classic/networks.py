"""The expert's own weights. The lower levels never read them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

from game.mina.classic.valuer import Valuer
from game.mina.evaluator import WEIGHTS
from game.mina.network import Network, load_networks, save_networks


class Reader(NamedTuple):
    reader: Network

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(*load_networks(path, cls._fields))

    def save(self, path: Path) -> None:
        save_networks(path, self._asdict())


@cache
def shipped_reader() -> Network:
    return Reader.load(WEIGHTS / "reader.npz").reader


@cache
def shipped_valuer() -> Valuer:
    return Valuer.load(WEIGHTS / "valuer.npz")
