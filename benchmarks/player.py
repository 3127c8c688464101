"""A simulated player, who reads the table from the page and sends what a browser would."""

import gzip
import re
from collections.abc import Callable
from functools import partial
from http.client import HTTPConnection, HTTPResponse
from random import Random
from typing import NamedTuple, TypeAlias
from urllib.parse import urlencode

from game import engine
from game.engine import Build, Move, Rules, View
from game.engine.cards import each
from game.engine.notation import parse_cards
from game.mina.baselines import greedy_move

# Any token will do, so long as the cookie and the header agree.
CSRF_TOKEN = "0123456789abcdef" * 2


class Reply(NamedTuple):
    status: int
    text: str
    location: str


# The name to count the request under, its path, its headers and, for a POST, its body.
Send: TypeAlias = Callable[[str, str, dict[str, str], str | None], Reply]


class Failed(Exception):
    pass


class SimulatedPlayer:
    def __init__(self, send: Send, cookie: str, match_url: str, level: str) -> None:
        self.send, self.match_url, self.level = send, match_url, level
        self.headers = {
            "Cookie": f"{cookie}; csrftoken={CSRF_TOKEN}",
            "X-CSRFToken": CSRF_TOKEN,
            "Content-Type": "application/x-www-form-urlencoded",
            "HX-Request": "true",
            "Accept-Encoding": "gzip",
        }
        self.page = ""

    def read(self, attribute: str) -> str:
        return self.page.partition(f'data-{attribute}="')[2].partition('"')[0]

    def look(self) -> None:
        self.page = self.request("table", self.match_url).text

    def poll(self) -> None:
        self.request("poll", f"{self.match_url}poll/?version={self.read('version')}")

    @property
    def held_poll_path(self) -> str:
        return f"{self.match_url}poll/?version={self.read('version')}&wait=1"

    def wait_for_news(self) -> bool:
        news = self.request("poll", self.held_poll_path).text
        self.page = news or self.page
        return bool(news)

    def choose(self) -> Move:
        hand = re.findall(r'name="card" value="(..)"', self.page)
        loose = re.findall(r'name="table" value="(..)"', self.page)
        builds = re.findall(r'value="([^"]+)" id="build-.." aria-label="\D+(\d+)', self.page)
        blank = engine.view_of(engine.open_round(Rules(), engine.DECK, dealer=1), 0)
        view: View = blank._replace(
            hand=parse_cards(hand),
            loose=parse_cards(loose),
            builds=tuple(Build(int(n), parse_cards(cards.split()), 1) for cards, n in builds),
        )
        return greedy_move(view, Random(0))

    def preview(self, move: Move) -> None:
        """With offers off, a browser asks once for each card selected."""
        token, taken = re.findall(r'"token": "([^"]+)"', self.page)[0], list(each(move.taken))
        for count in range(len(taken) + 1):
            so_far = move._replace(taken=sum(taken[:count]))
            self.request("preview", "/preview/", f"token={token}&{_selection(so_far)}")

    def play(self, move: Move) -> None:
        self._act("move", f"&action={move.kind}&{_selection(move)}")

    def let_mina_play(self) -> None:
        self._act("continue")

    def carry_on(self) -> None:
        """Past a score sheet or a result."""
        if self.read("phase") == "round-over":
            self._act("next-round")
        else:
            self.match_url = self.request("start", "/", f"level={self.level}").location
            self.look()

    def next_move(self) -> Callable[[], None]:
        """The player's or Mina's, ready to be sent."""
        while self.read("phase") not in ("your-turn", "waiting"):
            self.carry_on()
        if self.read("phase") == "waiting":
            return self.let_mina_play
        return partial(self.play, self.choose())

    def request(self, name: str, path: str, body: str | None = None) -> Reply:
        reply = self.send(name, path, self.headers, body)
        if reply.status not in (200, 204, 302):
            raise Failed(f"{name}: {reply.status}")
        return reply

    def _act(self, name: str, fields: str = "") -> None:
        body = f"ply={self.read('ply')}{fields}"
        self.page = self.request(name, f"{self.match_url}{name}/", body).text


def _selection(move: Move) -> str:
    fields = {"card": engine.write_card(move.card), "table": engine.write_cards(move.taken)}
    return urlencode(fields, doseq=True)


def text_of(response: HTTPResponse) -> str:
    body = response.read()
    return (gzip.decompress(body) if response.getheader("Content-Encoding") else body).decode()


def sender_to(port: int, timeout: float = 20) -> Send:
    """Requests over one kept-alive connection to loopback."""
    connection = HTTPConnection("127.0.0.1", port, timeout=timeout)

    def send(name: str, path: str, headers: dict[str, str], body: str | None) -> Reply:
        try:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            text = text_of(response)
        except Exception as error:
            connection.close()
            raise Failed(f"{name}: {error!r}") from error
        return Reply(response.status, text, response.getheader("Location", ""))

    return send
