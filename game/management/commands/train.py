from argparse import ArgumentParser
from pathlib import Path
from typing import Any, TypeVar
from zipfile import BadZipFile

from django.core.management import BaseCommand, CommandError
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from game.mina.classic.networks import ExpertNetworks
from game.mina.classic.valuer import Valuer
from game.mina.evaluator import Evaluator
from game.mina.training.expert import train_expert, untrained_expert
from game.mina.training.trainer import DEFAULT_RATE, GAMES, train, untrained
from game.mina.training.valuer import train_valuer, untrained_valuer

BATCHES_A_CHECKPOINT = 50
EXPERT, VALUER = "expert", "valuer"

Weights = TypeVar("Weights", Evaluator, ExpertNetworks, Valuer)


class Command(BaseCommand):
    help = "Train one set of Mina's weights by self-play, on one core. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=[*GAMES, VALUER, EXPERT])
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
        start = options["start"]
        weights: Evaluator | ExpertNetworks | Valuer
        if game == EXPERT:
            weights = _load(ExpertNetworks, start) if start else untrained_expert(seed)
            run = train_expert(weights, rounds, seed, rate)
        elif game == VALUER:
            weights = _load(Valuer, start) if start else untrained_valuer(seed)
            run = train_valuer(weights, rounds, seed, rate)
        else:
            weights = _load(Evaluator, start) if start else untrained(seed)
            run = train(weights, game, rounds, seed, rate)

        quiet = not options["verbosity"]
        with threadpool_limits(1), tqdm(total=rounds, unit="round", disable=quiet) as bar:
            for batch, progress in enumerate(run):
                bar.set_postfix(error=f"{progress.error:.3f}", refresh=False)
                bar.update(progress.rounds)
                if batch % BATCHES_A_CHECKPOINT == 0:
                    _save(weights, out)
        _save(weights, out)
        self.stdout.write(f"Trained on {rounds:,} rounds and saved the weights as {out}.")


def _load(kind: type[Weights], path: Path) -> Weights:
    try:
        weights = kind.load(path)
    except OSError as error:
        raise CommandError(f"Can't start from {path}: {error.strerror}.") from None
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError):
        weights = None
    if not weights or not all(network.weights for network in weights):
        raise CommandError(
            f"Can't start from {path}: it doesn't hold Mina's weights for that game."
        )
    return weights


def _save(weights: Evaluator | ExpertNetworks | Valuer, path: Path) -> None:
    try:
        weights.save(path)
    except OSError as error:
        raise CommandError(f"Can't write {path}: {error.strerror}.") from None
