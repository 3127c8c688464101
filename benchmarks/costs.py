"""What each kind of request costs in worker CPU, beside the floor.

Players go through whole matches in step, one kind of request at a time, so the worker's CPU time
between two readings belongs to that kind alone. The floor takes its turn among them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from secrets import token_hex

from benchmarks import seeding
from benchmarks.player import Reply, SimulatedPlayer, sender_to
from benchmarks.server import serving
from game import mina
from game.players import Player

PLAYERS = 40
TURNS = 72
TARGETS = {"move": 2.1, "preview": 1.0, "poll": 0.5}


def measure() -> dict[str, float]:
    """Milliseconds a request, by kind."""
    counts: Counter[str] = Counter()
    seconds: defaultdict[str, float] = defaultdict(float)
    floors = [seeding.start(Player(guest=token_hex(32))) for _ in range(PLAYERS)]
    guests = seeding.seat_guests(PLAYERS, mina.DEFAULT_LEVEL, scattered=False)

    with serving(workers=1) as server:
        send = sender_to(server.port)

        def counted(name: str, path: str, headers: dict[str, str], body: str | None) -> Reply:
            counts[name] += 1
            return send(name, path, headers, body)

        @contextmanager
        def charged_to(name: str) -> Iterator[None]:
            before = server.cpu_seconds()
            yield
            seconds[name] += server.cpu_seconds() - before

        players = [
            SimulatedPlayer(counted, cookie, url, mina.DEFAULT_LEVEL) for cookie, url in guests
        ]
        for player in players:
            player.look()
        for _ in range(TURNS):
            moves = {p: p.choose() for p in players if p.read("phase") == "your-turn"}
            with charged_to("floor"):
                for player, match in zip(players, floors, strict=True):
                    player.request("floor", f"/floor/{match.id}/", "ply=0")
            with charged_to("poll"):
                for player in players:
                    player.poll()
            with charged_to("preview"):
                for player, move in moves.items():
                    player.preview(move)
            with charged_to("move"):
                for player, move in moves.items():
                    player.play(move)
            with charged_to("continue"):
                for player in players:
                    if player.read("phase") == "waiting":
                        player.let_mina_play()
            for player in players:
                if player.read("phase").endswith("-over"):
                    player.carry_on()

    for match in floors:
        match.delete()
    return {name: 1000 * spent / counts[name] for name, spent in seconds.items()}


def run() -> None:
    costs = measure()
    for name, cost in costs.items():
        target = f" (target {TARGETS[name]})" if name in TARGETS else ""
        print(f"{name:>9}: {cost:.2f} ms, {cost / costs['floor']:.2f} × the floor{target}")


def run_growth() -> None:
    for total in (10_000, 100_000):
        seeding.grow_to(total)
        costs = measure()
        ratio = costs["move"] / costs["floor"]
        print(f"a move among {total:,} matches: {costs['move']:.2f} ms, {ratio:.2f} × the floor")
