from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from game.mina.advice.puzzles import DATA
from game.mina.advice.puzzles.collection import write_puzzles
from game.mina.advice.puzzles.finding import find_puzzles
from game.mina.advice.puzzles.ordering import in_teaching_order


class Command(BaseCommand):
    help = "Find and prove the puzzles. The defaults make the site's set again. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--seed", type=int, default=0, help="picks the decks (default: 0)")
        parser.add_argument(
            "--each", type=int, default=120, help="at least, of each difficulty (default: 120)"
        )
        parser.add_argument("--output", type=Path, default=DATA, help="default: the site's set")

    def handle(self, *args: Any, seed: int, each: int, output: Path, **options: Any) -> None:
        if each < 1:
            raise CommandError("--each must be at least 1.")
        if output.is_dir() or not output.parent.is_dir():
            raise CommandError("--output must name a file in a folder that exists.")
        found = list(
            tqdm(find_puzzles(seed, each), unit="puzzle", disable=not options["verbosity"])
        )
        write_puzzles(output, in_teaching_order(found))
        self.stdout.write(f"Puzzles written to {output}: {len(found):,}.")
