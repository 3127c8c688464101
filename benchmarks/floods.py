"""What one network address can send to hold a server up."""

import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from hashlib import sha256
from http.client import HTTPConnection
from itertools import cycle
from secrets import token_hex
from threading import Event
from urllib.parse import urlencode

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.test import Client

from accounts.models import User
from benchmarks import seeding
from benchmarks.player import CSRF_TOKEN, Failed, Reply, SimulatedPlayer, text_of
from game import mina
from game.engine import Rules
from game.match_state import MatchState
from game.models import Match
from game.players import Player
from game.services.matches.playing import play_move, start_next_round
from game.services.matches.starting import Entry, Setup, start_match
from game.web.visitors import GUEST_COOKIE

PASSWORD = "a long enough phrase"


class Visitor:
    """Each has a loopback address of its own, so that its limits start unspent."""

    def __init__(self, port: int, address: str) -> None:
        self.port, self.address = port, address
        self.stop = Event()
        self.statuses: list[int] = []

    def send(self, name: str, path: str, headers: dict[str, str], body: str | None) -> Reply:
        link = HTTPConnection("127.0.0.1", self.port, 120, source_address=(self.address, 0))
        try:
            link.request("GET" if body is None else "POST", path, body, headers)
            response = link.getresponse()
            text = text_of(response)
        finally:
            link.close()
        self.statuses.append(response.status)
        return Reply(response.status, text, response.getheader("Location", ""))

    def ask(self, path: str, cookie: str = "", fields: dict[str, str] | None = None) -> None:
        headers = {
            "Cookie": f"csrftoken={CSRF_TOKEN}; {cookie}",
            "X-CSRFToken": CSRF_TOKEN,
            "Content-Type": "application/x-www-form-urlencoded",
            "HX-Request": "true",
        }
        self.send("", path, headers, None if fields is None else urlencode(fields))

    def connect(self) -> socket.socket:
        return socket.create_connection(("127.0.0.1", self.port), 5, (self.address, 0))


Flood = Callable[[Visitor], None]


def floods() -> dict[str, Flood]:
    veteran, staff = make_user("stalls-veteran"), make_user("stalls-staff", is_staff=True)
    seeding.grow_to(Match.objects.count() + 2000, Player(user_id=veteran.pk, name="Veteran"))
    token = token_hex(32)
    seeding.grow_to(Match.objects.count() + 800, Player(guest=sha256(token.encode()).hexdigest()))
    longest = _longest_match(Player(user_id=staff.pk, name="Staff"))
    as_veteran, as_staff = cookie_of(veteran), cookie_of(staff)
    sign_in = {"login": staff.username, "password": PASSWORD}
    steps = cycle([f"/admin/game/match/{longest.id}/rounds/1/moves/{n}/" for n in range(48)])
    experts = iter(seeding.seat_guests(16, "expert", scattered=False))

    def expert(visitor: Visitor) -> None:
        _play_the_expert(*next(experts), visitor)

    def review(visitor: Visitor) -> None:
        visitor.ask(f"{longest.get_absolute_url()}review/work/", as_staff, {})

    def profile(visitor: Visitor) -> None:
        visitor.ask("/accounts/profile/", as_veteran)

    return {
        "32 POSTs with no body": _stalled_posts,
        "Home pages, 50 at once": _flat_out(50, lambda one: one.ask("/")),
        "Expert moves, 8 at once": _at_once(8, expert),
        "Reviews, 100 at once": _flat_out(100, review),
        "F5 held on a profile": partial(_held_f5, "/accounts/profile/", as_veteran),
        "Sign-ins, 60 at once": _at_once(60, lambda one: one.ask("/accounts/login/", "", sign_in)),
        "Sign-ups, 30 at once": _at_once(30, _sign_up),
        "Resets to a silent mail server": _at_once(3, _reset),
        "Downloads, 8 at once": _at_once(8, lambda one: one.ask("/accounts/data.json", as_veteran)),
        "Admin steps, 8 at once": _flat_out(8, lambda one: one.ask(next(steps), as_staff)),
        "Experts and profiles at once": _together(_at_once(8, expert), _flat_out(8, profile)),
        "Sign-in with 800 matches": lambda one: one.ask(
            "/accounts/login/", f"{GUEST_COOKIE}={token}", sign_in
        ),
        "Deleting 2,000 matches": lambda one: one.ask(
            "/accounts/delete/", as_veteran, {"password": PASSWORD}
        ),
    }


def make_user(name: str, *, is_staff: bool = False) -> User:
    return User.objects.create(
        username=name,
        email=f"{name}@example.org",
        password=make_password(PASSWORD),
        is_staff=is_staff,
        is_superuser=is_staff,
    )


def cookie_of(user: User) -> str:
    client = Client()
    client.force_login(user)
    return "; ".join(f"{name}={morsel.value}" for name, morsel in client.cookies.items())


def _together(*parts: Flood) -> Flood:
    def flood(visitor: Visitor) -> None:
        with ThreadPoolExecutor(len(parts)) as pool:
            list(pool.map(lambda part: part(visitor), parts))

    return flood


def _at_once(times: int, request: Flood) -> Flood:
    return _together(*[request] * times)


def _flat_out(at_once: int, request: Flood) -> Flood:
    def repeat(visitor: Visitor) -> None:
        while not visitor.stop.is_set():
            request(visitor)

    return _at_once(at_once, repeat)


def _stalled_posts(visitor: Visitor) -> None:
    with ExitStack() as stack:
        for _ in range(32):
            link = stack.enter_context(visitor.connect())
            link.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n")
        visitor.stop.wait()


def _held_f5(path: str, cookie: str, visitor: Visitor) -> None:
    """A key repeats 30 times a second, and each time the browser abandons its last request."""
    request = f"GET {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie}\r\n\r\n"
    while not visitor.stop.is_set():
        with visitor.connect() as link:
            link.sendall(request.encode())
            visitor.stop.wait(1 / 30)


def _sign_up(visitor: Visitor) -> None:
    visitor.ask("/accounts/signup/", fields={"username": f"n{token_hex(8)}", "password1": PASSWORD})


def _reset(visitor: Visitor) -> None:
    visitor.ask("/accounts/password/reset/", fields={"email": "stalls-veteran@example.org"})


def _play_the_expert(cookie: str, url: str, visitor: Visitor) -> None:
    player = SimulatedPlayer(visitor.send, cookie, url, "expert")
    player.look()
    while not visitor.stop.is_set():
        with suppress(Failed):
            player.next_move()()


@transaction.atomic
def _longest_match(player: Player) -> Match:
    setup = Setup(Rules(players=4, target=500), ("casual",) * 3)
    state = MatchState.load(start_match(entry=Entry(player), setup=setup).id)
    while not state.match.is_over:
        if seat := state.mover:
            move = mina.choose(state.replay.view(), "greedy")
            play_move(state=state, seat=seat, move=move, ply=state.ply)
        else:
            start_next_round(state=state, seat=state.seats[0], ply=state.ply)
    return state.match
