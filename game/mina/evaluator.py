"""The evaluator: how far ahead a seat can expect its side to finish the round, after a move."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from game.engine import Move, Rules, View
from game.mina.arrays import Floats, Ints
from game.mina.batches import after_moves, batch_of
from game.mina.features import features_of
from game.mina.guesses import holding_odds
from game.mina.network import Network
from game.mina.standings import stake, standing_of

WEIGHTS = Path(__file__).with_name("weights")


class Prospects(NamedTuple):
    """The positions that some moves lead to, a row each, ready for the network."""

    features: Floats
    standing: Floats
    """The lead on the piles alone, which the network corrects."""
    stake: float


class Evaluator(NamedTuple):
    valuer: Network
    guesser: Network

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as arrays:
            return cls(*(Network.from_arrays(name, arrays) for name in cls._fields))

    def save(self, path: Path) -> None:
        """Replace the file in one step, so that a stopped run never leaves half of one."""
        arrays = self.valuer.as_arrays("valuer") | self.guesser.as_arrays("guesser")
        draft = path.with_name(f"{path.name}.part")
        with draft.open("wb") as file:
            np.savez(file, allow_pickle=False, **arrays)
        draft.replace(path)

    def leads(
        self, views: Sequence[View], options: Sequence[Sequence[Move]], leanings: Floats
    ) -> Floats:
        """The expected lead after each of each view's moves, end to end in one array."""
        return self.judge(prospects_of(views, options, leanings[:, None]))

    def judge(self, prospects: Prospects) -> Floats:
        return prospects.standing + prospects.stake * self.valuer(prospects.features)[:, 0]


def prospects_of(
    views: Sequence[View], options: Sequence[Sequence[Move]], leanings: Floats
) -> Prospects:
    rules = views[0].rules
    batch = batch_of(views)
    sources = np.repeat(np.arange(len(views)), list(map(len, options)))
    odds = holding_odds(rules, batch, leanings).take(sources, axis=-1)
    after = after_moves(batch, sources, list(chain.from_iterable(options)))
    standing = standing_of(rules, after)
    return Prospects(features_of(rules, after, standing, odds), standing.lead, stake(rules))


def best_of_each(leads: Floats, options: Sequence[Sequence[Move]]) -> Ints:
    """For each list of moves, where in `leads` its best one is."""
    sizes = np.array(list(map(len, options)))
    starts = sizes.cumsum() - sizes
    best = np.flatnonzero(leads == np.maximum.reduceat(leads, starts).repeat(sizes))
    first_of_equals: Ints = best[best.searchsorted(starts)]
    return first_of_equals


def evaluator_for(rules: Rules) -> Evaluator:
    """Classic has an evaluator to itself. The other takes the settings as input."""
    return _shipped("classic" if is_classic(rules) else "variants")


def is_classic(rules: Rules) -> bool:
    """The target plays no part in a round, and the candidate captures are always full."""
    return rules == Rules(target=rules.target, full_captures=rules.full_captures)


@cache
def _shipped(name: str) -> Evaluator:
    return Evaluator.load(WEIGHTS / f"{name}.npz")
