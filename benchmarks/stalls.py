"""A bystander's requests: alone, and then beside one network address that floods the server."""

import os
import socket
import time
from collections.abc import Callable
from itertools import count, cycle
from multiprocessing import get_context
from statistics import median, quantiles
from threading import Timer

from django.db import connection

from benchmarks import seeding
from benchmarks.floods import PASSWORD, Flood, Visitor, floods, make_user
from benchmarks.player import SimulatedPlayer
from benchmarks.server import serving

SECONDS = 6
PAUSE = 0.02

# Makes a request ready, so that only sending it is timed.
Errand = Callable[[], Callable[[], None]]
Times = dict[str, list[float]]


def run() -> None:
    each = floods()
    # It accepts connections and never says a word.
    with socket.create_server(("127.0.0.1", 0)) as mail_server:
        os.environ["EMAIL_URL"] = f"smtp://127.0.0.1:{mail_server.getsockname()[1]}"
        # With one worker, the flood is always in the bystander's.
        with serving(workers=1) as server:
            errands = _errands(server.port)
            print("Each column is the median and the p95, against those of the bystander alone.")
            print(f"{'Beside':32}" + "".join(f"{name:>14}" for name in errands))
            _time(errands, lambda: True)
            for number, (name, flood) in enumerate(each.items(), 2):
                alone = _time(errands, lambda: True)
                beside = _time_beside(errands, flood, Visitor(server.port, f"127.0.0.{number}"))
                print(f"{name:32}" + "".join(_ratios(alone[one], beside[one]) for one in errands))
            print(
                f"{'Alone, in ms':32}" + "".join(f"{median(one):14.1f}" for one in alone.values())
            )


def _errands(port: int) -> dict[str, Errand]:
    # With one address and one match, the bystander would meet the rate limits.
    visitors = (Visitor(port, f"127.1.{n // 250}.{n % 250 + 1}") for n in count())
    sign_in = {"login": make_user("stalls-bystander").username, "password": PASSWORD}
    casual = _player(next(visitors), "casual")
    experts = cycle([_player(next(visitors), "expert") for _ in range(4)])

    def experts_move() -> Callable[[], None]:
        player = next(experts)
        while (move := player.next_move()) != player.let_mina_play:
            move()
        return move

    return {
        "a move": casual.next_move,
        "the expert's": experts_move,
        "a sign-in": lambda: lambda: next(visitors).ask("/accounts/login/", "", sign_in),
    }


def _player(visitor: Visitor, level: str) -> SimulatedPlayer:
    ((cookie, url),) = seeding.seat_guests(1, level, scattered=False)
    player = SimulatedPlayer(visitor.send, cookie, url, level)
    player.look()
    return player


def _time_beside(errands: dict[str, Errand], flood: Flood, visitor: Visitor) -> Times:
    """The flood has a process of its own, or its threads would hold up the bystander's."""

    def for_a_while() -> None:
        timer = Timer(SECONDS, visitor.stop.set)
        timer.start()
        flood(visitor)
        timer.cancel()
        refused = [status for status in visitor.statuses if status >= 400]
        if len(refused) > len(visitor.statuses) / 2:
            print(f"  ({len(refused)} of {len(visitor.statuses)} were refused: {set(refused)})")

    connection.close()
    process = get_context("fork").Process(target=for_a_while)
    process.start()
    times = _time(errands, process.is_alive)
    process.join()
    return times


def _time(errands: dict[str, Errand], goes_on: Callable[[], bool]) -> Times:
    """In milliseconds."""
    times: Times = {name: [] for name in errands}
    end = time.monotonic() + SECONDS
    for rounds in count():
        if rounds >= 2 and not (time.monotonic() < end and goes_on()):
            break
        for name, errand in errands.items():
            request = errand()
            time.sleep(PAUSE)
            start = time.perf_counter()
            request()
            times[name].append(1000 * (time.perf_counter() - start))
    return times


def _ratios(alone: list[float], beside: list[float]) -> str:
    usual, now = (quantiles(times, n=20, method="inclusive")[-1] for times in (alone, beside))
    return f"{median(beside) / median(alone):9.1f}{now / usual:5.1f}"
