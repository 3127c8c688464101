"""People playing Mina at a move every five seconds. `benchmarks.capacity` runs this."""

import json
import os
import random
import time
from pathlib import Path

from locust import FastHttpUser, between, task

from benchmarks.player import Failed, Reply, SimulatedPlayer

GUESTS = json.loads(Path(os.environ["BENCH_GUESTS"]).read_text())
SECONDS_A_MOVE = 5
MINAS_PAUSE = 0.8
THINKING = SECONDS_A_MOVE - MINAS_PAUSE


class Guest(FastHttpUser):
    # A fixed pace would keep each batch that Locust starts together moving at the same instant.
    wait_time = between(THINKING - 2, THINKING + 2)

    def on_start(self) -> None:
        cookie, match_url = GUESTS.pop()
        self.player = SimulatedPlayer(self.send, cookie, match_url, os.environ["BENCH_LEVEL"])
        time.sleep(random.uniform(0, SECONDS_A_MOVE))
        self.player.look()

    def send(self, name: str, path: str, headers: dict[str, str], body: str | None) -> Reply:
        method = "GET" if body is None else "POST"
        response = self.client.request(
            method, path, name=name, headers=dict(headers), data=body, allow_redirects=False
        )
        location = str(response.headers["Location"]) if response.status_code == 302 else ""
        return Reply(response.status_code, response.text or "", location)

    @task
    def take_a_turn(self) -> None:
        player = self.player
        try:
            if player.read("phase").endswith("-over"):
                player.carry_on()
            if player.read("phase") == "your-turn":
                move = player.choose()
                player.preview(move)
                player.play(move)
            if player.read("phase") == "waiting":
                time.sleep(MINAS_PAUSE)
                player.let_mina_play()
        except Failed:
            # Locust has counted the failure.
            player.look()
