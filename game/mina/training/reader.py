"""Training the reader to tell the hand that was really held from hands drawn at random."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from game.engine import DECK, Replay, Rules, View, open_round
from game.mina.arrays import Floats
from game.mina.classic.networks import Reader, shipped_valuer
from game.mina.classic.reading import clues_of, is_readable
from game.mina.evaluator import Positions, best_of_each, evaluator_for
from game.mina.guesses import read_many_hands
from game.mina.network import Network
from game.mina.options import options_of
from game.mina.sampling import draw_hands
from game.mina.training.learner import Learner
from game.mina.training.selfplay import Examples, joined
from game.mina.training.trainer import BATCH_ROUNDS, DEFAULT_RATE, Progress

_LAYERS, _PASSES = (64, 32), 4
# Random hands that the reader is shown for each true one.
_DECOYS = 3
# Noise on each move's lead, in points, from the steadiest round of a batch to the wildest.
_WANDERING = (0.03, 0.25)


def untrained_reader(seed: int) -> Reader:
    rng = np.random.default_rng(seed)
    clues = play_rounds(1, rng).inputs.shape[1]
    return Reader(reader=Network.untrained((clues, *_LAYERS, 1), rng))


def train_reader(
    networks: Reader, rounds: int, seed: int, rate: float = DEFAULT_RATE
) -> Iterator[Progress]:
    """Improve the reader in place. The error is in the chance that a hand is the true one."""
    rng = np.random.default_rng(seed)
    reader = Learner(networks.reader, reader_slope, rng)
    for played in range(0, rounds, BATCH_ROUNDS):
        batch = min(BATCH_ROUNDS, rounds - played)
        hands = play_rounds(batch, rng)
        errors = reader_slope(networks.reader(hands.inputs), hands.answers)
        reader.learn(*hands, rate * (1 - played / rounds), _PASSES)
        yield Progress(batch, float(np.sqrt(np.mean(errors**2))))


def play_rounds(rounds: int, rng: np.random.Generator) -> Examples:
    """The valuer plays itself. The last deal hides nothing, and is left out."""
    rules = Rules()
    guesser = evaluator_for(rules).guesser
    replays = [Replay(open_round(rules, rng.permutation(DECK).tolist(), 1)) for _ in range(rounds)]
    wandering = np.geomspace(*_WANDERING, rounds)
    hands = []
    while replays[0].state.stock:
        views = [replay.view() for replay in replays]
        if is_readable(views[0]):
            hands.append(_true_and_decoys(replays, views, rng))

        options = [options_of(view) for view in views]
        leads = shipped_valuer().judge(
            Positions.of(views, options, read_many_hands(guesser, views))
        )
        noise = rng.gumbel(size=len(leads)) * wandering.repeat(list(map(len, options)))
        moves = list(chain.from_iterable(options))
        chosen = best_of_each(leads + noise, options).tolist()
        replays = [replay.advance(moves[at]) for replay, at in zip(replays, chosen, strict=True)]
    return joined(hands)


def _true_and_decoys(
    replays: Sequence[Replay], views: Sequence[View], rng: np.random.Generator
) -> Examples:
    other = 1 - views[0].seat
    no_leanings = np.zeros((2, len(DECK)), np.float32)
    true = [[replay.state.hands[other]] for replay in replays]
    decoys = [draw_hands(view, no_leanings, _DECOYS, rng)[other] for view in views]
    is_true = np.eye(1 + _DECOYS, 1, dtype=np.float32)
    return Examples(clues_of(views, np.hstack([true, decoys])), np.tile(is_true, (len(views), 1)))


def reader_slope(outputs: Floats, answers: Floats) -> Floats:
    """Of the cross-entropy, allowing for the decoys outnumbering the true hands."""
    return (1 + np.tanh((outputs - float(np.log(_DECOYS))) / 2)) / 2 - answers
