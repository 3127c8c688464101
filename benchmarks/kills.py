"""Kill the server's own workers under load, and then check that nothing was lost or doubled.

Under `.ci/with-postgres`, that scratch PostgreSQL is crashed and restarted too.
"""

import os
import random
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import psutil
from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts.models import LedgerLine, User
from benchmarks import seeding
from benchmarks.player import Failed, SimulatedPlayer, sender_to
from benchmarks.server import Server, serving
from game import engine
from game.models import Match, Move, Status
from game.players import Player

PLAYERS = 8
KILLS = 80
RESTART_EVERY = 25
LEVEL = "beginner"

# A match's id, a ply, and the notation if this player made the move.
Acknowledged = tuple[str, int, str | None]


def run() -> None:
    stop = Event()
    with serving() as server, ThreadPoolExecutor(PLAYERS) as pool:
        players = [_signed_in(server, number) for number in range(PLAYERS)]
        playing = [pool.submit(_play_until, stop, player) for player in players]
        try:
            restarts = _kill_workers(server)
        finally:
            stop.set()
        results = [future.result() for future in playing]
    connection.close()

    acknowledged = [move for moves, _ in results for move in moves]
    stored = {(str(m.match_id), m.ply): m.notation for m in Move.objects.iterator()}
    lost = [
        (match, ply)
        for match, ply, notation in acknowledged
        if (match, ply) not in stored or notation not in (None, stored[match, ply])
    ]
    completed = Match.objects.filter(status=Status.COMPLETED, seats__user__isnull=False).count()
    awards = LedgerLine.objects.count()
    print(f"{KILLS} workers killed and {restarts} database restarts")
    print(f"{sum(failures for _, failures in results)} requests failed and were sent again")
    print(f"{len(acknowledged):,} moves acknowledged and {len(lost)} lost")
    print(f"{completed} matches completed and {awards} awards")
    call_command("verify")
    if lost or awards != completed:
        raise SystemExit("Something was lost or doubled.")


def _signed_in(server: Server, number: int) -> SimulatedPlayer:
    user, client = User.objects.create_user(f"player{number}"), Client()
    client.force_login(user)
    match = seeding.start(Player(user_id=user.pk, name=user.username), LEVEL)
    cookie = f"sessionid={client.cookies['sessionid'].value}"
    player = SimulatedPlayer(sender_to(server.port), cookie, match.get_absolute_url(), LEVEL)
    player.look()
    return player


def _play_until(stop: Event, player: SimulatedPlayer) -> tuple[list[Acknowledged], int]:
    """A failed request leaves the page as it was, so the same request is simply sent again."""
    acknowledged: list[Acknowledged] = []
    failures = 0
    while not stop.is_set():
        match, phase, ply = player.match_url.split("/")[2], player.read("phase"), player.read("ply")
        try:
            if phase == "your-turn":
                move = player.choose()
                player.play(move)
                acknowledged.append((match, int(ply), engine.write_move(move)))
            elif phase == "waiting":
                player.let_mina_play()
                acknowledged.append((match, int(ply), None))
            else:
                player.carry_on()
        except Failed:
            failures += 1
            time.sleep(0.05)
    return acknowledged, failures


def _kill_workers(server: Server) -> int:
    killed = restarts = 0
    while killed < KILLS:
        time.sleep(random.uniform(0.3, 0.9))
        with suppress(IndexError, psutil.NoSuchProcess):
            random.choice(server.workers).kill()
            killed += 1
            if killed % RESTART_EVERY == 0 and "PG_RESTART" in os.environ:
                subprocess.run(os.environ["PG_RESTART"], shell=True, check=True)
                restarts += 1
    return restarts
