"""A worker's size as its caches fill, with a tenth of the players against the expert."""

from benchmarks import seeding
from benchmarks.player import SimulatedPlayer, sender_to
from benchmarks.server import serving

PLAYERS = {"casual": 180, "expert": 20}
TURNS, TURNS_BETWEEN_READINGS = 250, 25


def run() -> None:
    with serving(workers=1) as server:
        send = sender_to(server.port)
        players = [
            SimulatedPlayer(send, cookie, url, level)
            for level, number in PLAYERS.items()
            for cookie, url in seeding.seat_guests(number, level, scattered=True)
        ]
        for player in players:
            player.look()
        for turn in range(TURNS + 1):
            if turn % TURNS_BETWEEN_READINGS == 0:
                size = server.largest_worker_mb()
                print(f"after {turn * len(players):,} moves: {size:.0f} MB", flush=True)
            for player in players:
                player.next_move()()
