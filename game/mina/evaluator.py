"""The evaluator: how far ahead a seat can expect its side to finish the round, after a move."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from game.engine import Move, Rules, View
from game.mina.arrays import Floats, Ints
from game.mina.batches import ViewBatch, after_move_array, batch_of, move_array
from game.mina.features import features_of
from game.mina.guesses import holding_odds
from game.mina.network import Network, load_networks, save_networks
from game.mina.standings import Standing, stake, standing_of

WEIGHTS = Path(__file__).with_name("weights")


class Prospects(NamedTuple):
    """The positions that some moves lead to, a row each, ready for the network."""

    features: Floats
    standing: Floats
    """The lead on the piles alone, which the network corrects."""
    stake: float


class Positions(NamedTuple):
    """The positions that some moves lead to, with all that features are made from."""

    rules: Rules
    batch: ViewBatch
    standing: Standing
    odds: Floats

    @classmethod
    def after(
        cls, rules: Rules, batch: ViewBatch, sources: Ints, moves: Ints, leanings: Floats
    ) -> Self:
        odds = holding_odds(rules, batch, leanings).take(sources, axis=-1)
        after = after_move_array(batch, sources, moves, rules.partner_to_build_for(0))
        return cls(rules, after, standing_of(rules, after), odds)

    @classmethod
    def of(cls, views: Sequence[View], options: Sequence[Sequence[Move]], leanings: Floats) -> Self:
        sources = np.repeat(np.arange(len(views)), list(map(len, options)))
        moves = move_array(chain.from_iterable(options))
        return cls.after(views[0].rules, batch_of(views), sources, moves, leanings)

    def prospects(self) -> Prospects:
        return Prospects(features_of(*self), self.standing.lead, stake(self.rules))


class Evaluator(NamedTuple):
    valuer: Network
    guesser: Network

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(*load_networks(path, cls._fields))

    def save(self, path: Path) -> None:
        save_networks(path, self._asdict())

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
    return Positions.of(views, options, leanings).prospects()


def best_of_each(leads: Floats, options: Sequence[Sequence[Move]]) -> Ints:
    """For each list of moves, where in `leads` its best one is."""
    return best_of_runs(leads, np.array(list(map(len, options))))


def best_of_runs(leads: Floats, sizes: Ints) -> Ints:
    """The same, given only how long each list is."""
    starts = sizes.cumsum() - sizes
    best = np.flatnonzero(leads == np.maximum.reduceat(leads, starts).repeat(sizes))
    first_of_equals: Ints = best[best.searchsorted(starts)]
    return first_of_equals


def evaluator_for(rules: Rules) -> Evaluator:
    """Classic has an evaluator to itself. The other takes the settings as input."""
    return _shipped("classic" if is_classic(rules) else "variants")


def is_classic(rules: Rules) -> bool:
    """The candidate captures are always full, and the rest change no move or lead in a round."""
    idle = ("target", "full_captures", "partner_builds", "cancel_sweeps", "count_out")
    return rules == Rules(**{name: getattr(rules, name) for name in idle})


@cache
def _shipped(name: str) -> Evaluator:
    return Evaluator.load(WEIGHTS / f"{name}.npz")
