"""How many people can play at once. Locust shares the machine with the server."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import seeding
from benchmarks.server import Server, serving

P95_MS = 150
RAMP_SECONDS, STEADY_SECONDS = 20, 30
PEOPLE = "people"
STEPS = {
    PEOPLE: (400, 500, 600, 800, 1000, 1200),
    "casual": (150, 200, 250, 300, 400, 500),
    "expert": (50, 100, 150, 200, 250),
}


class Trial(NamedTuple):
    p95: dict[str, int]
    news: dict[str, int]
    """From sending a move until the other player has the new table: the median and the p95."""
    moves: int
    errors: int

    @property
    def holds(self) -> bool:
        return not self.errors and max(*self.p95.values(), self.news.get("50%", 0)) < P95_MS


def trial(server: Server, players: int, level: str) -> Trial:
    is_shared = level == PEOPLE
    with TemporaryDirectory() as folder:
        guests = Path(folder, "guests.json")
        guests.write_text(
            json.dumps(
                seeding.seat_friends(players)
                if is_shared
                else seeding.seat_guests(players, level, scattered=True)
            )
        )
        subprocess.run(
            [
                *(sys.executable, "-m", "locust", "-f", "benchmarks/locustfile.py", "--headless"),
                *(f"--host=http://127.0.0.1:{server.port}", f"--csv={folder}/run"),
                *(f"--users={players}", f"--spawn-rate={players / RAMP_SECONDS}"),
                *(f"--run-time={RAMP_SECONDS + STEADY_SECONDS}", "--reset-stats"),
                "Friend" if is_shared else "Guest",
            ],
            env=os.environ | {"BENCH_GUESTS": str(guests), "BENCH_LEVEL": level},
            capture_output=True,
            check=False,
        )
        with Path(folder, "run_stats.csv").open() as stats:
            rows = {row["Name"]: row for row in csv.DictReader(stats)}
        crashes = len(Path(folder, "run_exceptions.csv").read_text().splitlines()[1:])
    return Trial(
        p95={name: int(rows[name]["95%"]) for name in ("move", "continue") if name in rows},
        news={share: int(rows["news"][share]) for share in ("50%", "95%") if is_shared},
        moves=int(rows["move"]["Request Count"]),
        errors=int(rows["Aggregated"]["Failure Count"]) + crashes,
    )


def run() -> None:
    os.environ["CASSINO_PROXIES"] = "1"
    with serving() as server:
        for level, steps in STEPS.items():
            held = 0
            for players in steps:
                result = trial(server, players, level)
                print(f"{players} against {level}: {result}", flush=True)
                if not result.holds:
                    break
                held = players
            print(f"against {level}, {held} players held")
        print(f"largest worker afterwards: {server.largest_worker_mb():.0f} MB")
