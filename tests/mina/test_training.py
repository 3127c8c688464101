from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from game.engine import PRESETS
from game.mina.classic.networks import Reader
from game.mina.evaluator import WEIGHTS, Evaluator
from game.mina.network import Network
from game.mina.training.learner import Learner
from game.mina.training.selfplay import SelfPlay, guess_slope, value_slope
from game.mina.training.trainer import Progress, untrained


def trained(path, **options):
    call_command("train", "variants", rounds=4, out=path, verbosity=0, stdout=StringIO(), **options)
    return np.concatenate([layer.ravel() for layer in Evaluator.load(path).valuer.weights])


def test_gradients_match_the_change_in_the_loss():
    rng = np.random.default_rng(1)
    weights = rng.normal(size=(3, 5)), rng.normal(size=(5, 1))
    network = Network(weights, (rng.normal(size=5), rng.normal(size=1)))
    inputs, answers = rng.normal(size=(8, 3)), rng.normal(size=(8, 1))
    gradients = Learner(network, value_slope, rng).gradients(inputs, answers)

    def loss():
        return np.mean((network(inputs) - answers) ** 2) / 2

    for array, gradient in zip((*network.weights, *network.biases), gradients, strict=True):
        for index in np.ndindex(array.shape):
            before = loss()
            array[index] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(gradient[index], abs=1e-4)


def test_a_learner_finds_how_much_likelier_than_chance_a_card_is():
    rng = np.random.default_rng(1)
    network = Network.untrained((1, 8, 1), rng)
    # By chance the odds are 1 to 3, but the card is held half of the time.
    answers = np.array([[0, 0.25], [1, 0.25]] * 512, np.float32)
    inputs = np.ones((1024, 1), np.float32)
    Learner(network, guess_slope, rng).learn(inputs, answers, rate=0.005, passes=300)
    assert np.exp(network(inputs[:1])) == pytest.approx(3, rel=0.1)


@pytest.mark.parametrize(("preset", "positions"), [("classic", 48 + 5), ("draw", 48)])
def test_self_play_gives_an_example_for_each_move_and_each_pause_between_deals(preset, positions):
    values, _ = SelfPlay(untrained(1), PRESETS[preset], 3, np.random.default_rng(1)).play()
    assert values.answers.shape == (3 * positions, 1)
    assert np.isfinite(values.inputs).all()


def test_the_seed_decides_the_weights(tmp_path):
    first, again, other = (trained(tmp_path / "out.npz", seed=seed) for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_the_seed_decides_the_readers_weights(tmp_path):
    def weights(seed):
        path = tmp_path / "out.npz"
        call_command(
            "train", "reader", rounds=1, seed=seed, out=path, verbosity=0, stdout=StringIO()
        )
        return np.concatenate([network.weights[-1] for network in Reader.load(path)])

    first = weights(1)
    assert np.array_equal(first, weights(1))
    assert not np.array_equal(first, weights(2))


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
    with pytest.raises(CommandError, match="Can't start from"):
        trained(tmp_path / "out.npz", start=WEIGHTS / "reader.npz")
    with pytest.raises(CommandError, match="Can't write"):
        trained(tmp_path / "nowhere" / "out.npz")
    with pytest.raises(CommandError, match="it is a folder"):
        trained(tmp_path)


@pytest.mark.parametrize("spoil", [lambda layer: layer[1:], lambda layer: layer * np.nan])
def test_weights_that_do_not_fit_are_refused_in_words(tmp_path, spoil):
    with np.load(WEIGHTS / "variants.npz") as arrays:
        spoilt = {**arrays, "valuer_weights_0": spoil(arrays["valuer_weights_0"])}
    np.savez(tmp_path / "spoilt.npz", **spoilt)
    with pytest.raises(CommandError, match="doesn't hold Mina's weights"):
        trained(tmp_path / "out.npz", start=tmp_path / "spoilt.npz")


def test_ctrl_c_keeps_what_was_learnt(tmp_path, monkeypatch):
    def stopped(evaluator, *settings):
        yield Progress(128, 1.0)
        evaluator.valuer.biases[-1][:] = 7
        yield Progress(128, 1.0)
        raise KeyboardInterrupt

    monkeypatch.setattr("game.management.commands.train.train", stopped)
    said = StringIO()
    call_command("train", "classic", out=tmp_path / "out.npz", verbosity=0, stdout=said)
    assert said.getvalue().startswith("Trained on 256 rounds")
    assert Evaluator.load(tmp_path / "out.npz").valuer.biases[-1] == 7
