from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from django.core.management import BaseCommand, CommandError
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from game.mina.evaluation.weights import Weights
from game.mina.training.trainer import DEFAULT_RATE, train, untrained

BATCHES_A_CHECKPOINT = 50


class Command(BaseCommand):
    help = "Train Mina's weights by self-play at every game, on one core. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--rounds", type=int, default=20_000, help="default: 20,000")
        parser.add_argument("--seed", type=int, default=0, help="default: 0")
        parser.add_argument(
            "--rate", type=float, default=DEFAULT_RATE, help="the first learning rate"
        )
        parser.add_argument("--start", type=Path, help="weights or a checkpoint to carry on from")
        parser.add_argument(
            "--out", type=Path, default=Path("weights.npz"), help="for checkpoints and the result"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        rounds, seed, rate, out = (options[name] for name in ("rounds", "seed", "rate", "out"))
        if rounds < 1 or seed < 0 or not 0 < rate < 1:
            raise CommandError("--rounds must be at least 1, --seed at least 0, and --rate 0 to 1.")
        if out.is_dir():
            raise CommandError(f"Can't write {out}: it is a folder. Name a file in it.")
        weights = _first_weights(untrained(seed), options["start"])
        quiet, played = not options["verbosity"], 0
        with (
            suppress(KeyboardInterrupt),
            threadpool_limits(1),
            tqdm(total=rounds, unit="round", disable=quiet) as bar,
        ):
            for batch, progress in enumerate(train(weights, rounds, seed, rate)):
                played += progress.rounds
                bar.set_postfix(error=f"{progress.error:.3f}", refresh=False)
                bar.update(progress.rounds)
                if batch % BATCHES_A_CHECKPOINT == 0:
                    _save(weights, out)
        if not played:
            raise CommandError("Stopped before the first batch of rounds, so nothing was saved.")
        _save(weights, out)
        self.stdout.write(f"Trained on {played:,} rounds and saved the weights as {out}.")


def _first_weights(blank: Weights, start: Path | None) -> Weights:
    if not start:
        return blank
    try:
        weights = blank.load(start)
    except OSError as error:
        raise CommandError(f"Can't start from {start}: {error.strerror}.") from None
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError):
        weights = None
    if not weights or not _can_stand_for(weights, blank):
        raise CommandError(f"Can't start from {start}: it doesn't hold Mina's weights.")
    return weights


def _can_stand_for(weights: Weights, blank: Weights) -> bool:
    arrays, expected = weights.arrays(), blank.arrays()
    return arrays.keys() == expected.keys() and all(
        (array.shape, array.dtype) == (expected[name].shape, expected[name].dtype)
        and np.isfinite(array).all()
        for name, array in arrays.items()
    )


def _save(weights: Weights, path: Path) -> None:
    try:
        weights.save(path)
    except OSError as error:
        raise CommandError(f"Can't write {path}: {error.strerror}.") from None
