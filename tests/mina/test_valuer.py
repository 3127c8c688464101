"""The expert's Classic valuer: the rounds that it learns from, and its learning."""

from io import StringIO

import numpy as np
import pytest
from django.core.management import call_command

from game import engine
from game.engine import DECK, Kind, Move, Replay, Rules
from game.mina.classic.features import features_of
from game.mina.classic.valuer import Valuer
from game.mina.guesses import signs_so_far
from game.mina.network import Network
from game.mina.training.classic_selfplay import examples_for, final_lead, opening, play_rounds
from game.mina.training.optimisers import Adam, Soap
from game.mina.training.valuer import ValuerLearner, learnt_arrays, untrained_valuer

ROUNDS = 6


@pytest.fixture(scope="module")
def steps():
    rng = np.random.default_rng(1)
    return play_rounds(untrained_valuer(1), *opening(ROUNDS, rng), rng)


def test_self_play_keeps_to_the_engines_rules_and_score(steps):
    rng = np.random.default_rng(1)
    for number in range(ROUNDS):
        replay = Replay(engine.open_round(Rules(), rng.permutation(DECK).tolist(), dealer=1))
        for step in steps:
            card, taken, value = step.moves[:, number].tolist()
            kind = Kind.BUILD if value else Kind.CAPTURE if taken else Kind.TRAIL
            replay = replay.play(Move(kind, card, taken, value))
            if step.then.other_hand[number]:
                watched = signs_so_far([replay.view()])[1 - replay.state.turn, 0]
                np.testing.assert_allclose(step.then.signs[1][number], watched)
        first, second = engine.score_round(replay.state).points
        assert final_lead(steps[-1].then)[number] == pytest.approx(first - second)


def test_a_valuer_that_foresees_the_score_is_taught_the_score(steps):
    lead = final_lead(steps[-1].then)
    leads = [lead, -lead] * (len(steps) // 2)
    right = [step._replace(chosen=own, best=own) for step, own in zip(steps, leads, strict=True)]
    corrections = [own - step.standing for step, own in zip(steps, leads, strict=True)]
    np.testing.assert_allclose(examples_for(right).answers[:, 0], np.concatenate(corrections[::-1]))


def test_gradients_match_the_change_in_the_loss():
    rng = np.random.default_rng(1)

    def network(*widths):
        weights = [layer.astype(float) for layer in Network.random(widths, rng).weights]
        return Network(tuple(weights), tuple(rng.normal(size=width) for width in widths[1:]))

    valuer = Valuer(network(2, 4), network(3, 4), network(4, 5), network(5 + 3, 6, 1))
    inputs, answers = rng.normal(size=(8, 2 * 13 + 3)), rng.normal(size=(8, 1))
    gradients = ValuerLearner(valuer, rng).gradients(inputs, answers)

    def loss():
        return np.mean((valuer(inputs) - answers) ** 2) / 2

    for array, gradient in zip(learnt_arrays(valuer), gradients, strict=True):
        for index in np.ndindex(array.shape):
            before = loss()
            array[index] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(gradient[index], abs=1e-3)


def test_soap_crosses_a_narrow_slanting_valley_that_holds_adam_up():
    inputs = np.float32([[1, 1.05], [1, 0.95]])
    best = np.float32([[1], [-1]])

    def distance_left(optimiser):
        weights = np.zeros_like(best)
        descent = optimiser(weights)
        for _ in range(300):
            descent.step(inputs.T @ inputs @ (weights + np.float32(1) - best), 0.02)
        return np.abs(weights + 1 - best).max()

    assert distance_left(Soap) < 0.05 < distance_left(Adam)


def test_a_position_is_judged_alike_in_a_batch_of_any_size():
    rng = np.random.default_rng(1)
    valuer = untrained_valuer(1)
    valuer.head.weights[-1][:] = 1
    features = features_of(opening(60, rng)[0].choices().positions)
    singly = [valuer(row[None])[0] for row in features]
    np.testing.assert_allclose(valuer(features), singly, rtol=1e-4)


def test_the_seed_decides_the_weights(tmp_path):
    def weights(seed):
        path = tmp_path / "out.npz"
        options = {"rounds": 2, "seed": seed, "out": path, "verbosity": 0, "stdout": StringIO()}
        call_command("train", "valuer", **options)
        return Valuer.load(path).head.weights[-1]

    first = weights(1)
    assert np.array_equal(first, weights(1))
    assert not np.array_equal(first, weights(2))
