"""The ASGI front, driven as a server would drive it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.core.wsgi import get_wsgi_application
from django.db import OperationalError, connection
from django.test import Client
from django.urls import reverse

from cassino_site.server import polls
from cassino_site.server.front import Front
from game.models import Match
from game.services.rooms.members import enter_room
from game.web.addresses import client_address
from tests.matches import guest_of, play_to, share
from tests.rooms.rooms import room_of

pytestmark = pytest.mark.django_db(transaction=True)

# Several of the watcher's reads.
A_WHILE = 0.1
# More than any pool has threads.
MANY = 10


@pytest.fixture
def front(monkeypatch):
    monkeypatch.setattr(polls, "SECONDS_BETWEEN_READS", 0.01)
    front = Front(get_wsgi_application())
    yield front
    front.polls._reader.submit(lambda: connection.close()).result()


@pytest.fixture
def match(client):
    return share(guest_of(client), guest_of(Client()))


def run(scenario):
    """In a thread, since Playwright may have a loop running in this one."""

    async def tidily():
        try:
            async with asyncio.timeout(20):
                await scenario()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, tidily()).result()


class Request:
    def __init__(self, front, target, *, method="GET", body=(b"",), client=None, peer="10.0.0.1"):
        path, _, query = target.partition("?")
        cookie = client.cookies.output(attrs=[], header="", sep=";") if client else ""
        headers = [(b"host", b"localhost"), (b"cookie", cookie.encode()), (b"hx-request", b"true")]
        scope = {"type": "http", "method": method, "path": path, "http_version": "1.1"}
        scope |= {"query_string": query.encode(), "headers": headers, "client": (peer, 1)}
        self.events, self.sent = asyncio.Queue(), []
        for count, chunk in enumerate(body, 1):
            self.events.put_nowait(
                {"type": "http.request", "body": chunk, "more_body": count < len(body)}
            )
        self.task = asyncio.create_task(front(scope, self.events.get, self._send))

    async def _send(self, message):
        self.sent.append(message)

    async def status(self):
        await self.task
        return self.sent[0]["status"] if self.sent else None


def poll(front, match, client=None, *, version=None, **options):
    version = match.version if version is None else version
    address = f"{match.get_absolute_url()}poll/?version={version}&wait=1"
    return Request(front, address, client=client, **options)


def test_a_poll_is_held_until_its_own_match_changes(front, client, match):
    other = share(guest_of(client), guest_of(Client()))

    async def scenario():
        waiting, unrelated = poll(front, match, client), poll(front, other, client)
        await asyncio.sleep(A_WHILE)
        assert not waiting.sent
        play_to(match, 1)
        assert await waiting.status() == 200
        assert b'data-ply="1"' in b"".join(part.get("body", b"") for part in waiting.sent)
        assert not unrelated.sent

    run(scenario)


def test_a_rooms_poll_and_an_onlookers_are_held_too(front, client, match):
    room = room_of(client)

    async def scenario():
        waiting = Request(front, f"/rooms/{room.id}/poll/?version=0&wait=1", client=client)
        watch = f"{match.get_absolute_url()}watch/poll/?version={match.version}&wait=1"
        watching = Request(front, watch)
        await asyncio.sleep(A_WHILE)
        assert waiting.sent + watching.sent == []
        enter_room(room=room, player=guest_of(Client()))
        assert (await waiting.status(), watching.sent) == (200, [])

    run(scenario)


def test_a_poll_that_is_behind_a_strangers_or_a_plain_one_is_answered_as_ever(front, client, match):
    async def scenario():
        assert await poll(front, match, client, version=0).status() == 200
        assert await poll(front, match, version=0).status() == 404
        assert await poll(front, match, client, version="x").status() == 200
        plain = f"{match.get_absolute_url()}poll/?version={match.version}"
        assert await Request(front, plain).status() == 204

    run(scenario)


@pytest.mark.parametrize("cause", ["time", "stopping", "outage"])
def test_a_poll_with_no_news_is_let_go(front, match, monkeypatch, cause):
    def fail(*args):
        raise OperationalError

    async def scenario():
        if cause == "time":
            monkeypatch.setattr(polls, "SECONDS_HELD", A_WHILE)
        waiting = poll(front, match)
        await asyncio.sleep(A_WHILE)
        if cause == "stopping":
            front.polls.close()
        if cause == "outage":
            monkeypatch.setattr(Match.objects, "load_outdated", fail)
            monkeypatch.setattr(Match.objects, "load_version_and_room", fail)
        assert await waiting.status() == (503 if cause == "outage" else 204)

    run(scenario)


def test_an_address_holds_only_so_many_polls_and_leaving_frees_one(front, match, monkeypatch):
    monkeypatch.setattr(polls, "MOST_FOR_AN_ADDRESS", 2)

    async def scenario():
        first, second, third = (poll(front, match, peer=f"2001:db8::{n}") for n in (1, 2, 3))
        neighbour = poll(front, match, peer="2001:db8:0:1::1")
        assert await third.status() == 204
        first.events.put_nowait({"type": "http.disconnect"})
        assert await first.status() is None
        fourth = poll(front, match, peer="2001:db8::4")
        await asyncio.sleep(A_WHILE)
        assert second.sent + fourth.sent + neighbour.sent == []

    run(scenario)


def test_bodies_that_never_arrive_hold_no_thread_and_time_out(front, monkeypatch):
    async def scenario():
        stalled = [Request(front, "/", method="POST", body=()) for _ in range(MANY)]
        assert await Request(front, "/healthz").status() == 200
        assert not any(request.sent for request in stalled)
        monkeypatch.setattr("cassino_site.server.front.SECONDS_FOR_A_BODY", 0)
        assert await Request(front, "/", method="POST", body=()).status() == 408

    run(scenario)


class StuckSite:
    """Its requests with the query `stuck` wait until they are freed."""

    def __init__(self):
        self.begun, self.freed = [], Event()

    def __call__(self, environ, start_response):
        self.begun.append(environ["REMOTE_ADDR"])
        if environ["QUERY_STRING"] == "stuck":
            self.freed.wait(10)
        start_response("200 OK", [])
        yield b""


@pytest.mark.parametrize("route", ["home", "account_reset_password"])
def test_an_address_waits_behind_its_own_requests_and_nobody_else_does(route):
    async def scenario():
        front = Front(site := StuckSite())
        flood = [Request(front, f"{reverse(route)}?stuck") for _ in range(MANY)]
        assert await Request(front, reverse(route), peer="10.0.0.2").status() == 200
        await asyncio.sleep(A_WHILE)
        assert site.begun.count("10.0.0.1") == 1
        site.freed.set()
        assert {await request.status() for request in flood} == {200}

    run(scenario)


def test_a_request_whose_client_went_while_it_waited_is_dropped():
    async def scenario():
        front = Front(site := StuckSite())
        stuck = Request(front, "/?stuck")
        reloaded = Request(front, "/")
        reloaded.events.put_nowait({"type": "http.disconnect"})
        await asyncio.sleep(A_WHILE)
        site.freed.set()
        assert [await request.status() for request in (stuck, reloaded)] == [200, None]
        assert len(site.begun) == 1

    run(scenario)


@pytest.mark.parametrize(
    "slow", ["/accounts/login/", "/accounts/profile/", "/admin/", "{match}review/work/"]
)
def test_slow_work_from_many_addresses_takes_no_thread_from_play(match, slow):
    table = match.get_absolute_url()

    async def scenario():
        front, target = Front(site := StuckSite()), f"{slow.format(match=table)}?stuck"
        crowd = [Request(front, target, peer=f"10.1.0.{n}") for n in range(MANY)]
        assert await Request(front, f"{table}continue/", method="POST").status() == 200
        assert not any(request.sent for request in crowd)
        site.freed.set()
        await asyncio.wait([request.task for request in crowd])

    run(scenario)


@pytest.mark.parametrize("fails", [False, True])
def test_a_download_is_sent_as_it_is_made_and_ends_only_if_whole(fails):
    seen = Event()

    def site(environ, start_response):
        start_response("200 OK", [])
        yield b"a" * 100_000
        seen.wait(10)
        if fails:
            raise OperationalError
        yield b"z"

    async def scenario():
        download = Request(Front(site), "/accounts/data.json")
        while len(download.sent) < 2:
            await asyncio.sleep(0.01)
        assert not download.task.done()
        seen.set()
        await asyncio.wait([download.task])
        assert isinstance(download.task.exception(), OperationalError) == fails
        assert download.sent[-1].get("more_body", False) == fails
        content = b"".join(part["body"] for part in download.sent[1:])
        assert content == b"a" * 100_000 + (b"" if fails else b"z")

    run(scenario)


def test_a_body_sent_in_chunks_meets_the_same_limit(front):
    async def scenario():
        flood = Request(front, "/", method="POST", body=[b"x" * 40_000] * 50)
        assert (await flood.status(), flood.events.qsize()) == (413, 48)

    run(scenario)


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded_for", "address"),
    [
        (0, "10.0.0.1", "1.1.1.1", "10.0.0.1"),
        (1, "10.0.0.1", "6.6.6.6, 1.1.1.1", "1.1.1.1"),
        (2, "10.0.0.1", "6.6.6.6, 1.1.1.1, 10.0.0.2", "1.1.1.1"),
        (3, "10.0.0.1", "1.1.1.1", "1.1.1.1"),
        (1, "10.0.0.1", "", "10.0.0.1"),
        (1, "10.0.0.1", "nonsense", "10.0.0.1"),
        (0, "2001:db8:0:7:1:2:3:4", "", "2001:db8:0:7::"),
        (0, "::ffff:1.2.3.4", "", "1.2.3.4"),
    ],
)
def test_which_address_a_request_counts_against(settings, proxies, peer, forwarded_for, address):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    assert client_address(peer, forwarded_for) == address
