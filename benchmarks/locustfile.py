"""People whose tables move every five seconds. `benchmarks.capacity` runs one kind at a time."""

import json
import os
import random
import socket
import time
from pathlib import Path
from urllib.parse import urlsplit

from locust import FastHttpUser, User, between, task

from benchmarks.player import Failed, Reply, SimulatedPlayer, sender_to

GUESTS = json.loads(Path(os.environ["BENCH_GUESTS"]).read_text())
SECONDS_A_MOVE = 5
MINAS_PAUSE = 0.8
THINKING = SECONDS_A_MOVE - MINAS_PAUSE

# When each match's last move was sent, to time how long the other player takes to see it.
sent_at: dict[str, float] = {}


def next_address() -> str:
    """Each person counts against an address of their own, as a proxy would report it."""
    return f"2001:db8:{len(GUESTS):x}::1"


class Guest(FastHttpUser):
    """Plays Mina."""

    # A fixed pace would keep each batch that Locust starts together moving at the same instant.
    wait_time = between(THINKING - 2, THINKING + 2)

    def on_start(self) -> None:
        cookie, match_url = GUESTS.pop()
        self.player = SimulatedPlayer(self.send, cookie, match_url, os.environ["BENCH_LEVEL"])
        self.player.headers["X-Forwarded-For"] = next_address()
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
                player.play(player.choose())
            if player.read("phase") == "waiting":
                time.sleep(MINAS_PAUSE)
                player.let_mina_play()
        except Failed:
            # Locust has counted the failure.
            player.look()


class Friend(User):
    """Plays another person, and holds a poll throughout as a browser does."""

    def on_start(self) -> None:
        cookie, match_url = GUESTS.pop()
        self.port = urlsplit(self.host).port or 80
        self.player = SimulatedPlayer(sender_to(self.port, timeout=40), cookie, match_url, "")
        self.player.headers["X-Forwarded-For"] = next_address()
        self.player.look()
        self.thinking = random.uniform(0, SECONDS_A_MOVE)

    @task
    def take_a_turn(self) -> None:
        player, began = self.player, time.perf_counter()
        try:
            if player.read("phase") == "waiting":
                if player.wait_for_news() and player.match_url in sent_at:
                    self.report("news", sent_at.pop(player.match_url))
            elif player.read("phase") == "your-turn":
                self.think()
                move = player.choose()
                began = sent_at[player.match_url] = time.perf_counter()
                player.play(move)
                self.report("move", began)
            else:
                player.carry_on()
        except Failed as failure:
            self.report("failed", began, failure)
            time.sleep(1)

    def think(self) -> None:
        """The poll that is held meanwhile is abandoned when the move is sent."""
        headers = {"Host": "localhost", **self.player.headers}
        lines = [f"GET {self.player.held_poll_path} HTTP/1.1", *map(": ".join, headers.items())]
        with socket.create_connection(("127.0.0.1", self.port)) as poll:
            poll.sendall("\r\n".join([*lines, "", ""]).encode())
            time.sleep(self.thinking)
        self.thinking = random.uniform(SECONDS_A_MOVE - 2, SECONDS_A_MOVE + 2)

    def report(self, name: str, began: float, failure: Exception | None = None) -> None:
        self.environment.events.request.fire(
            request_type="table",
            name=name,
            response_time=1000 * (time.perf_counter() - began),
            response_length=0,
            exception=failure,
        )
