"""A training run: play a batch of rounds, learn from it, and repeat."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from game.engine import DECK, Rules, open_round, view_of
from game.engine.rules import SpadeCount
from game.mina import guesses
from game.mina.batches import STAND
from game.mina.evaluator import Evaluator, prospects_of
from game.mina.network import Network
from game.mina.training.learner import Learner
from game.mina.training.selfplay import SelfPlay, guess_slope, value_slope

BATCH_ROUNDS = 128
DEFAULT_RATE = 3e-3

_VALUER_LAYERS = (256, 64)
_GUESSER_LAYERS = (96,)
_VALUER_PASSES, _GUESSER_PASSES = 2.5, 0.5


class Progress(NamedTuple):
    rounds: int
    """Played since the last report."""
    error: float
    """The valuer's root mean square error on those rounds, before it learnt from them."""


def _classic(rng: np.random.Generator) -> Rules:
    return Rules()


def _any_variant(rng: np.random.Generator) -> Rules:
    seatings = [(2, False), (2, False), (3, False), (4, False), (4, True)]
    counts: list[SpadeCount] = ["majority", "majority", "majority", "pips", "each"]
    players, partners = seatings[rng.integers(len(seatings))]
    return Rules(
        players=players,
        partners=partners,
        spades=counts[rng.integers(len(counts))],
        royal=rng.random() < 0.3,
        draw=rng.random() < 0.25,
        sweeps=rng.random() < 0.85,
        strict_builds=rng.random() < 0.15,
    )


GAMES: dict[str, Callable[[np.random.Generator], Rules]] = {
    "classic": _classic,
    "variants": _any_variant,
}


def untrained(seed: int) -> Evaluator:
    rng = np.random.default_rng(seed)
    view = view_of(open_round(Rules(), DECK, dealer=1), seat=0)
    no_leanings = np.zeros((2, 1, len(DECK)), np.float32)
    inputs = prospects_of([view], [[STAND]], no_leanings).features.shape[1]
    return Evaluator(
        valuer=Network.untrained((inputs, *_VALUER_LAYERS, 1), rng),
        guesser=Network.untrained((guesses.INPUTS, *_GUESSER_LAYERS, len(DECK)), rng),
    )


def train(
    evaluator: Evaluator, game: str, rounds: int, seed: int, rate: float = DEFAULT_RATE
) -> Iterator[Progress]:
    """Improve the evaluator in place. The learning rate falls steadily to nothing."""
    rng = np.random.default_rng(seed)
    valuer = Learner(evaluator.valuer, value_slope, rng)
    guesser = Learner(evaluator.guesser, guess_slope, rng)
    for played in range(0, rounds, BATCH_ROUNDS):
        batch = min(BATCH_ROUNDS, rounds - played)
        values, hands = SelfPlay(evaluator, GAMES[game](rng), batch, rng).play()
        errors = evaluator.valuer(values.inputs[::8]) - values.answers[::8]
        rate_now = rate * (1 - played / rounds)
        valuer.learn(*values, rate_now, _VALUER_PASSES)
        guesser.learn(*hands, rate_now, _GUESSER_PASSES)
        yield Progress(batch, float(np.sqrt(np.mean(errors**2))))
