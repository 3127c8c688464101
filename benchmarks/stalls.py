"""A bystander's moves: alone, and then beside one visitor who does something costly."""

import socket
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from hashlib import sha256
from http.client import HTTPConnection
from itertools import count
from secrets import token_hex
from statistics import quantiles
from threading import Event
from urllib.parse import urlencode

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.test import Client

from accounts.models import User
from benchmarks import seeding
from benchmarks.player import CSRF_TOKEN, Failed, Reply, SimulatedPlayer, sender_to
from benchmarks.server import Server, serving
from game import mina, services
from game.engine import Rules
from game.models import Match
from game.players import Player
from game.sittings import Sitting
from game.web.visitors import GUEST_COOKIE

SECONDS = 6
PAUSE = 0.02
PASSWORD = "a long enough phrase"


class Visitor:
    """Each has an address of its own, so that its limits start unspent."""

    def __init__(self, port: int, address: str) -> None:
        self.port, self.address = port, address
        self.stop = Event()
        self.statuses: list[int] = []

    def send(self, name: str, path: str, headers: dict[str, str], body: str | None) -> Reply:
        link = HTTPConnection("127.0.0.1", self.port, 120, source_address=(self.address, 0))
        try:
            link.request("GET" if body is None else "POST", path, body, headers)
            response = link.getresponse()
            # Reading a download whole would hold up the bystander, who shares this process.
            text = response.read(1 << 18).decode(errors="replace")
            while response.read(1 << 18):
                pass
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


Stall = Callable[[Visitor], None]


def run() -> None:
    stalls = _stalls()
    ((cookie, url),) = seeding.seat_guests(1, "casual", scattered=False)
    # With one worker, the visitor is always in the bystander's.
    with serving(workers=1) as server:
        bystander = SimulatedPlayer(sender_to(server.port), cookie, url, "casual")
        bystander.look()
        print(f"{'Beside':26}{'alone':>9}{'beside':>10}{'ratio':>7}{'worst':>10}{'memory':>9}")
        for number, (name, stall) in enumerate(stalls.items(), 2):
            _compare(name, server, bystander, stall, Visitor(server.port, f"127.0.0.{number}"))


def _compare(
    name: str, server: Server, bystander: SimulatedPlayer, stall: Stall, visitor: Visitor
) -> None:
    """The two p95s, the worst move, the worker's peak memory, and how the visitor was answered."""
    end = time.monotonic() + SECONDS / 2
    alone = []
    while time.monotonic() < end:
        alone.append(_timed_move(bystander))

    beside: list[float] = []
    memory, end = 0.0, time.monotonic() + SECONDS
    with ThreadPoolExecutor(1) as pool:
        stalling = pool.submit(stall, visitor)
        try:
            while len(beside) < 2 or (time.monotonic() < end and not stalling.done()):
                beside.append(_timed_move(bystander))
                memory = max(memory, server.largest_worker_mb())
        finally:
            visitor.stop.set()
        stalling.result()

    usual, now = (quantiles(times, n=20, method="inclusive")[-1] for times in (alone, beside))
    answers = (f"{visitor.statuses.count(one)} of {one}" for one in sorted(set(visitor.statuses)))
    print(
        f"{name:26}{usual:6.1f} ms{now:7.1f} ms{now / usual:7.1f}{max(beside):7.0f} ms"
        f"{memory:6.0f} MB  {', '.join(answers)}",
        flush=True,
    )


def _timed_move(player: SimulatedPlayer) -> float:
    """In milliseconds."""
    time.sleep(PAUSE)
    move = _next_move(player)
    start = time.perf_counter()
    move()
    return 1000 * (time.perf_counter() - start)


def _next_move(player: SimulatedPlayer) -> Callable[[], None]:
    while player.read("phase") not in ("your-turn", "waiting"):
        player.carry_on()
    if player.read("phase") == "waiting":
        return player.let_mina_play
    return partial(player.play, player.choose())


def _stalls() -> dict[str, Stall]:
    veteran, staff = _user("stalls-veteran"), _user("stalls-staff", is_staff=True)
    seeding.grow_to(Match.objects.count() + 2000, Player(user_id=veteran.pk, name="Veteran"))
    token = token_hex(32)
    seeding.grow_to(Match.objects.count() + 800, Player(guest=sha256(token.encode()).hexdigest()))
    longest = _longest_match(Player(user_id=staff.pk, name="Staff"))
    as_veteran, as_staff = _cookie_of(veteran), _cookie_of(staff)
    sign_in = {"login": staff.username, "password": PASSWORD}
    steps = (f"/admin/game/match/{longest.id}/rounds/1/moves/{n % 48}/" for n in count())
    return {
        "POSTs with no body": _stalled_posts,
        "Eight downloads": _at_once(8, lambda one: one.ask("/accounts/data.json", as_veteran)),
        "Right passwords": _flat_out(
            lambda one: one.ask("/accounts/email/", as_staff, {"password": PASSWORD})
        ),
        "Thirty sign-ups": _sign_ups,
        "Expert moves": partial(_expert, *seeding.seat_guests(1, "expert", scattered=False)[0]),
        "Review slices": _flat_out(
            lambda one: one.ask(f"{longest.get_absolute_url()}review/work/", as_staff, {})
        ),
        "Sign-in with 800 matches": lambda one: one.ask(
            "/accounts/login/", f"{GUEST_COOKIE}={token}", sign_in
        ),
        "Admin steps": _flat_out(lambda one: one.ask(next(steps), as_staff)),
        "Deleting 2,000 matches": lambda one: one.ask(
            "/accounts/delete/", as_veteran, {"password": PASSWORD}
        ),
    }


def _flat_out(request: Stall) -> Stall:
    def stall(visitor: Visitor) -> None:
        while not visitor.stop.is_set():
            request(visitor)

    return stall


def _at_once(times: int, request: Stall) -> Stall:
    def stall(visitor: Visitor) -> None:
        with ThreadPoolExecutor(times) as pool:
            list(pool.map(request, [visitor] * times))

    return stall


def _stalled_posts(visitor: Visitor) -> None:
    with ExitStack() as stack:
        for _ in range(32):
            link = socket.create_connection(("127.0.0.1", visitor.port), 5, (visitor.address, 0))
            stack.enter_context(link)
            link.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n")
        visitor.stop.wait()


def _sign_ups(visitor: Visitor) -> None:
    forms = [{"username": f"newcomer{n}", "password1": PASSWORD} for n in range(30)]
    _at_once(len(forms), lambda one: one.ask("/accounts/signup/", fields=forms.pop()))(visitor)


def _expert(cookie: str, url: str, visitor: Visitor) -> None:
    player = SimulatedPlayer(visitor.send, cookie, url, "expert")
    player.look()
    while not visitor.stop.is_set():
        with suppress(Failed):
            _next_move(player)()


def _user(name: str, *, is_staff: bool = False) -> User:
    return User.objects.create(
        username=name, password=make_password(PASSWORD), is_staff=is_staff, is_superuser=is_staff
    )


def _cookie_of(user: User) -> str:
    client = Client()
    client.force_login(user)
    return "; ".join(f"{name}={morsel.value}" for name, morsel in client.cookies.items())


@transaction.atomic
def _longest_match(player: Player) -> Match:
    setup = services.Setup(Rules(players=4, target=500), ("casual",) * 3)
    sitting = Sitting.load(services.start_match(entry=services.Entry(player), setup=setup).id)
    while not sitting.match.is_over:
        if seat := sitting.mover:
            move = mina.choose(sitting.replay.view(), "greedy")
            services.play_move(sitting=sitting, seat=seat, move=move, ply=sitting.ply)
        else:
            services.start_next_round(sitting=sitting, seat=sitting.seats[0], ply=sitting.ply)
    return sitting.match
