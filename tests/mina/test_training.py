from functools import partial
from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from game.engine import PRESETS
from game.mina.evaluation.judge import Judge
from game.mina.evaluation.network import Network
from game.mina.evaluation.weights import Weights, shipped
from game.mina.training.learners import Learner, judge_arrays, judge_gradients, reader_gradients
from game.mina.training.optimisers import Adam, Soap
from game.mina.training.selfplay import Examples, SelfPlay
from game.mina.training.trainer import Progress, untrained
from tests.engine.tables import opening


def trained(path, **options):
    call_command("train", rounds=4, out=path, verbosity=0, stdout=StringIO(), **options)
    return np.concatenate([array.ravel() for array in Weights.load(path).arrays().values()])


def test_gradients_match_the_change_in_the_loss():
    rng = np.random.default_rng(1)

    def network(*widths):
        weights = [layer.astype(float) for layer in Network.random(widths, rng).weights]
        return Network(tuple(weights), tuple(rng.normal(size=width) for width in widths[1:]))

    judge = Judge(network(2, 4), network(3, 4), network(4, 5), network(5 + 3, 6, 1))
    inputs, answers = (rng.normal(size=(8, 2, 13)), rng.normal(size=(8, 3))), rng.normal(size=8)
    gradients = judge_gradients(judge, Examples(inputs, answers))

    def loss():
        outputs = judge.corrections(*(np.moveaxis(array, 0, -1) for array in inputs))
        return np.sum((outputs - answers) ** 2) / 2

    for array, gradient in zip(judge_arrays(judge), gradients, strict=True):
        for index in np.ndindex(array.shape):
            before = loss()
            array[index] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(gradient[index], abs=1e-2)


def test_the_reader_learns_how_much_likelier_than_chance_a_card_is():
    rng = np.random.default_rng(1)
    reader = Network.untrained((1, 8, 1), rng)
    optimisers = [Adam(array) for array in (*reader.weights, *reader.biases)]
    # By chance the odds are 1 to 3, but the card is held half of the time.
    answers, inputs = np.float32([[0, 0.25], [1, 0.25]] * 512), np.ones((1024, 1), np.float32)
    learner = Learner(optimisers, partial(reader_gradients, reader), rng)
    learner.learn(Examples((inputs,), answers), rate=0.005, passes=300)
    assert np.exp(reader(inputs[:1])) == pytest.approx(3, rel=0.1)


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


@pytest.mark.parametrize(
    ("preset", "positions"), [("classic", 48 + 5), ("draw", 48), ("finnish", 48 + 5)]
)
def test_self_play_gives_an_example_for_each_move_and_each_pause_between_deals(preset, positions):
    openings = [opening(PRESETS[preset], seed)._replace(turn=0, dealer=1) for seed in range(3)]
    examples, _ = SelfPlay(untrained(1), openings, np.random.default_rng(1)).play()
    assert examples.answers.shape == (3 * positions,)
    assert all(np.isfinite(array).all() for array in examples.inputs)


def test_the_seed_decides_the_weights(tmp_path):
    first, again, other = (trained(tmp_path / "out.npz", seed=seed) for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_training_carries_on_from_a_checkpoint(tmp_path):
    checkpoint = trained(tmp_path / "first.npz", seed=1)
    resumed = trained(tmp_path / "second.npz", seed=2, start=tmp_path / "first.npz")
    assert 0 < np.abs(resumed - checkpoint).max() < 0.01


def test_bad_files_are_refused_in_words(tmp_path):
    np.savez(tmp_path / "other.npz", numbers=np.arange(3))
    (tmp_path / "empty.npz").touch()
    for name in ("missing.npz", "other.npz", "empty.npz"):
        with pytest.raises(CommandError, match="Can't start from"):
            trained(tmp_path / "out.npz", start=tmp_path / name)
    with pytest.raises(CommandError, match="Can't write"):
        trained(tmp_path / "nowhere" / "out.npz")
    with pytest.raises(CommandError, match="it is a folder"):
        trained(tmp_path)


@pytest.mark.parametrize("spoil", [lambda layer: layer[1:], lambda layer: layer * np.nan])
def test_weights_that_do_not_fit_are_refused_in_words(tmp_path, spoil):
    arrays = shipped().arrays()
    spoilt = arrays | {"head_weights_0": spoil(arrays["head_weights_0"])}
    np.savez(tmp_path / "spoilt.npz", **spoilt)
    with pytest.raises(CommandError, match="doesn't hold Mina's weights"):
        trained(tmp_path / "out.npz", start=tmp_path / "spoilt.npz")


def test_ctrl_c_keeps_what_was_learnt(tmp_path, monkeypatch):
    def stopped(weights, *settings):
        yield Progress(128, 1.0)
        weights.judge.head.biases[-1][:] = 7
        yield Progress(128, 1.0)
        raise KeyboardInterrupt

    monkeypatch.setattr("game.management.commands.train.train", stopped)
    said = StringIO()
    call_command("train", out=tmp_path / "out.npz", verbosity=0, stdout=said)
    assert said.getvalue().startswith("Trained on 256 rounds")
    assert Weights.load(tmp_path / "out.npz").judge.head.biases[-1] == 7
