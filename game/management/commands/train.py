from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar
from zipfile import BadZipFile

import numpy as np
from django.core.management import BaseCommand, CommandError
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from game.mina.classic.networks import Reader
from game.mina.classic.valuer import Valuer
from game.mina.evaluator import Evaluator
from game.mina.network import Network
from game.mina.training.reader import train_reader, untrained_reader
from game.mina.training.trainer import DEFAULT_RATE, GAMES, train, untrained
from game.mina.training.valuer import train_valuer, untrained_valuer

BATCHES_A_CHECKPOINT = 50
READER, VALUER = "reader", "valuer"

Weights = TypeVar("Weights", Evaluator, Reader, Valuer)


class Command(BaseCommand):
    help = "Train one set of Mina's weights by self-play, on one core. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=[*GAMES, VALUER, READER])
        parser.add_argument("--rounds", type=int, default=20_000, help="default: 20,000")
        parser.add_argument("--seed", type=int, default=0, help="default: 0")
        parser.add_argument(
            "--rate", type=float, default=DEFAULT_RATE, help="the first learning rate"
        )
        parser.add_argument("--start", type=Path, help="weights or a checkpoint to carry on from")
        parser.add_argument(
            "--out", type=Path, help="for checkpoints and then the result (default: GAME.npz)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        game, rounds, seed, rate = (options[name] for name in ("game", "rounds", "seed", "rate"))
        if rounds < 1 or seed < 0 or not 0 < rate < 1:
            raise CommandError("--rounds must be at least 1, --seed at least 0, and --rate 0 to 1.")
        out = options["out"] or Path(f"{game}.npz")
        if out.is_dir():
            raise CommandError(f"Can't write {out}: it is a folder. Name a file in it.")
        start = options["start"]
        weights: Evaluator | Reader | Valuer
        if game == READER:
            weights = _first_weights(untrained_reader(seed), start)
            run = train_reader(weights, rounds, seed, rate)
        elif game == VALUER:
            weights = _first_weights(untrained_valuer(seed), start)
            run = train_valuer(weights, rounds, seed, rate)
        else:
            weights = _first_weights(untrained(seed), start)
            run = train(weights, game, rounds, seed, rate)

        quiet, played = not options["verbosity"], 0
        with (
            suppress(KeyboardInterrupt),
            threadpool_limits(1),
            tqdm(total=rounds, unit="round", disable=quiet) as bar,
        ):
            for batch, progress in enumerate(run):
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
    if not weights or not all(map(_can_stand_for, weights, blank)):
        raise CommandError(
            f"Can't start from {start}: it doesn't hold Mina's weights for that game."
        )
    return weights


def _can_stand_for(network: Network, blank: Network) -> bool:
    arrays, expected = (one.weights + one.biases for one in (network, blank))
    return len(arrays) == len(expected) and all(
        (array.shape, array.dtype) == (model.shape, model.dtype) and np.isfinite(array).all()
        for array, model in zip(arrays, expected, strict=True)
    )


def _save(weights: Evaluator | Reader | Valuer, path: Path) -> None:
    try:
        weights.save(path)
    except OSError as error:
        raise CommandError(f"Can't write {path}: {error.strerror}.") from None
