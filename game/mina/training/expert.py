"""Training the expert's Classic networks, on rounds that the evaluator plays against itself.

The policy learns to rank each turn's moves as the evaluator does. The reader learns to tell the
hand that was really held from hands drawn at random.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from game.engine import DECK, Move, Replay, Rules, View, open_round
from game.mina.arrays import Floats
from game.mina.classic.networks import ExpertNetworks
from game.mina.classic.policy import policy_inputs
from game.mina.classic.reading import clues_of, is_readable
from game.mina.evaluator import Positions, best_of_each, evaluator_for
from game.mina.guesses import read_many_hands
from game.mina.network import Network
from game.mina.options import options_of
from game.mina.sampling import draw_hands
from game.mina.training.learner import Learner
from game.mina.training.selfplay import Examples, joined
from game.mina.training.trainer import BATCH_ROUNDS, DEFAULT_RATE, Progress

_POLICY_LAYERS, _READER_LAYERS = (96, 32), (64, 32)
_POLICY_PASSES, _READER_PASSES = 6, 4
# Random hands that the reader is shown for each true one.
_DECOYS = 3
# Noise on each move's lead, in points, from the steadiest round of a batch to the wildest.
_WANDERING = (0.03, 0.25)
# Moves that are much further apart than this, in points, need only be put in the right order.
_CLOSE = 0.25


class PairLearner(Learner):
    """An example is two rows of input, side by side."""

    def gradients(self, inputs: Floats, answers: Floats) -> list[Floats]:
        return super().gradients(inputs.reshape(2 * len(inputs), -1), answers)


def untrained_expert(seed: int) -> ExpertNetworks:
    rng = np.random.default_rng(seed)
    pairs, hands = play_rounds(1, rng)
    return ExpertNetworks(
        policy=Network.untrained((pairs.inputs.shape[1] // 2, *_POLICY_LAYERS, 1), rng),
        reader=Network.untrained((hands.inputs.shape[1], *_READER_LAYERS, 1), rng),
    )


def train_expert(
    networks: ExpertNetworks, rounds: int, seed: int, rate: float = DEFAULT_RATE
) -> Iterator[Progress]:
    """Improve the networks in place. The error is the policy's, in the chance of a preference."""
    rng = np.random.default_rng(seed)
    policy = PairLearner(networks.policy, pair_slope, rng)
    reader = Learner(networks.reader, reader_slope, rng)
    for played in range(0, rounds, BATCH_ROUNDS):
        batch = min(BATCH_ROUNDS, rounds - played)
        pairs, hands = play_rounds(batch, rng)
        outputs = networks.policy(pairs.inputs.reshape(2 * len(pairs.inputs), -1))
        errors = pair_slope(outputs, pairs.answers)
        rate_now = rate * (1 - played / rounds)
        policy.learn(*pairs, rate_now, _POLICY_PASSES)
        reader.learn(*hands, rate_now, _READER_PASSES)
        yield Progress(batch, float(np.sqrt(np.mean(errors**2))))


def play_rounds(rounds: int, rng: np.random.Generator) -> tuple[Examples, Examples]:
    """The policy's examples and the reader's. Neither serves the last deal, which is left out."""
    rules = Rules()
    evaluator = evaluator_for(rules)
    replays = [Replay(open_round(rules, rng.permutation(DECK).tolist(), 1)) for _ in range(rounds)]
    wandering = np.geomspace(*_WANDERING, rounds)
    pairs, hands = [], []
    while replays[0].state.stock:
        views = [replay.view() for replay in replays]
        if is_readable(views[0]):
            hands.append(_true_and_decoys(replays, views, rng))

        options = [options_of(view) for view in views]
        positions = Positions.of(views, options, read_many_hands(evaluator.guesser, views))
        leads = evaluator.judge(positions.prospects())
        if views[0].hand.bit_count() > 1:
            pairs.append(_best_and_others(positions, leads, options))

        noise = rng.gumbel(size=len(leads)) * wandering.repeat(list(map(len, options)))
        moves = list(chain.from_iterable(options))
        chosen = best_of_each(leads + noise, options).tolist()
        replays = [replay.advance(moves[at]) for replay, at in zip(replays, chosen, strict=True)]
    return joined(pairs), joined(hands)


def _best_and_others(
    positions: Positions, leads: Floats, options: Sequence[Sequence[Move]]
) -> Examples:
    """An answer is the gap between two moves: to the evaluator, and on the piles alone."""
    best = best_of_each(leads, options).repeat(list(map(len, options)))
    others = np.flatnonzero(best != np.arange(len(leads)))
    inputs, figures = policy_inputs(positions), np.array([leads, positions.standing.lead]).T
    best = best[others]
    return Examples(np.hstack([inputs[best], inputs[others]]), figures[best] - figures[others])


def _true_and_decoys(
    replays: Sequence[Replay], views: Sequence[View], rng: np.random.Generator
) -> Examples:
    other = 1 - views[0].seat
    no_leanings = np.zeros((2, len(DECK)), np.float32)
    true = [[replay.state.hands[other]] for replay in replays]
    decoys = [draw_hands(view, no_leanings, _DECOYS, rng)[other] for view in views]
    is_true = np.eye(1 + _DECOYS, 1, dtype=np.float32)
    return Examples(clues_of(views, np.hstack([true, decoys])), np.tile(is_true, (len(views), 1)))


def pair_slope(outputs: Floats, answers: Floats) -> Floats:
    """Of the cross-entropy between the policy's preference in a pair and the evaluator's."""
    wanted, on_piles = answers.T
    gap = on_piles + outputs[0::2, 0] - outputs[1::2, 0]
    slope = _logistic(gap / _CLOSE) - _logistic(wanted / _CLOSE)
    return np.array([slope, -slope]).T.reshape(-1, 1)


def reader_slope(outputs: Floats, answers: Floats) -> Floats:
    """Of the cross-entropy, allowing for the decoys outnumbering the true hands."""
    return _logistic(outputs - float(np.log(_DECOYS))) - answers


def _logistic(numbers: Floats) -> Floats:
    return (1 + np.tanh(numbers / 2)) / 2
