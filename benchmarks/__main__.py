"""`make bench`: benchmarks against a scratch database. docs/performance.md has the results."""

import argparse
import os
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command

NAMES = (
    *("engine", "front_page", "kills", "costs", "capacity"),
    *("stalls", "memory", "lobby", "history", "growth"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(NAMES)}; default: all")
    chosen = parser.parse_args().names or NAMES
    if unknown := set(chosen) - set(NAMES):
        parser.error(f"there is no benchmark called {unknown.pop()}")

    with TemporaryDirectory(prefix="cassino-bench-") as folder:
        os.environ["CASSINO_DATA_DIR"] = folder
        os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.floor.settings"
        django.setup()
        run([name for name in NAMES if name in chosen])


def run(names: list[str]) -> None:
    from django.db import connection

    from benchmarks import (
        capacity,
        costs,
        engine,
        front_page,
        history,
        kills,
        lobby,
        memory,
        stalls,
    )

    if "game_match" in connection.introspection.table_names():
        raise SystemExit("DATABASE_URL names a database that is in use. Give an empty one.")
    call_command("migrate", verbosity=0)
    runners = {
        "engine": engine.run,
        "front_page": front_page.run,
        "kills": kills.run,
        "costs": costs.run,
        "capacity": capacity.run,
        "stalls": stalls.run,
        "memory": memory.run,
        "lobby": lobby.run,
        "history": history.run,
        "growth": costs.run_growth,
    }
    for name in names:
        print(f"\n{name}, on {connection.vendor}", flush=True)
        runners[name]()


if __name__ == "__main__":
    main()
