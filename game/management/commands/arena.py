import json
import os
from argparse import ArgumentParser
from math import ceil
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from game.engine import PRESETS, CassinoError, Rules
from game.mina.arena.contests import Contest, play_contest
from game.mina.arena.players import BUILT_IN
from game.mina.arena.reports import report


class Command(BaseCommand):
    help = "Play mirrored matches between two players, and report on the first. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        who = f"{', '.join(BUILT_IN)}, or the quoted command of a program that answers `choose`"
        parser.add_argument("first", metavar="A", help=who)
        parser.add_argument("second", metavar="B", help="the same; B takes every other side")
        parser.add_argument("--preset", choices=PRESETS, default="classic")
        parser.add_argument(
            "--rules", type=json.loads, default={}, help='changes to it, like {"courts": "any"}'
        )
        parser.add_argument(
            "--matches", type=int, default=200, help="rounded up to whole mirrors (default: 200)"
        )
        parser.add_argument("--seed", type=int, default=0, help="picks the decks (default: 0)")
        parser.add_argument(
            "--workers", type=int, default=os.cpu_count() or 1, help="default: one for each core"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if min(options["matches"], options["workers"]) < 1:
            raise CommandError("--matches and --workers must be at least 1.")
        try:
            rules = Rules.from_dict(PRESETS[options["preset"]].as_dict() | options["rules"])
        except TypeError:
            raise CommandError("--rules must be a JSON object of settings.") from None
        except CassinoError as error:
            raise CommandError(error.message) from None
        contest = Contest((options["first"], options["second"]), rules, options["seed"])
        number = ceil(options["matches"] / rules.sides)

        mirrors, wins = [], 0
        try:
            with tqdm(
                total=number * rules.sides, unit="match", disable=not options["verbosity"]
            ) as bar:
                for mirror in play_contest(contest, number, options["workers"]):
                    mirrors.append(mirror)
                    wins += mirror.wins
                    bar.set_postfix(won=f"{wins / len(mirrors) / rules.sides:.1%}", refresh=False)
                    bar.update(mirror.matches)
        except KeyboardInterrupt:
            if not mirrors:
                raise CommandError("Stopped before any mirror was finished.") from None
            self.stdout.write("Stopped early. So far:")
        except CassinoError as error:
            raise CommandError(error.message) from None
        self.stdout.write(report(contest.names, mirrors))
