"""Reads each request whole, holds it if it is a waiting poll, and then passes it to a pool."""

import asyncio
import re
import signal
from http import HTTPStatus
from types import FrameType
from typing import Any
from urllib.parse import parse_qsl

from a2wsgi.asgi_typing import HTTPScope, Receive, Scope, Send
from django.conf import settings
from django.urls import Resolver404, ResolverMatch, resolve

from cassino_site.server.heartbeat import heartbeat
from cassino_site.server.polls import HeldPolls, Poll
from cassino_site.server.pools import Pool, Site, streaming, whole
from game.web.addresses import client_address

SECONDS_FOR_A_BODY = 15
_LOOPBACK = ("127.0.0.1", "::1", "::ffff:127.0.0.1")


class Front:
    def __init__(self, site: Site) -> None:
        # Threads that all compute only slow each other, so there are few. Slow work has more,
        # since it may wait for a mail server.
        self._play = Pool(whole(site, threads=2))
        self._slow_work = Pool(streaming(site, threads=4))
        self.polls = HeldPolls()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._serve(scope, receive, send)
        elif scope["type"] == "lifespan":
            await receive()
            self._close_polls_on_stopping()
            with heartbeat():
                await send({"type": "lifespan.startup.complete"})
                await receive()
            await send({"type": "lifespan.shutdown.complete"})

    async def _serve(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        try:
            body = await _read_body(receive)
        except TimeoutError:
            await _answer(send, HTTPStatus.REQUEST_TIMEOUT, [(b"connection", b"close")])
            return
        if body is None:
            return
        scope = _prepared(scope, body)
        route = _route(scope)
        address = client_address(_peer(scope), _header(scope, b"x-forwarded-for"))
        # After a whole body, all that can arrive is the news that the client has gone.
        is_whole = len(body) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        gone = asyncio.ensure_future(receive()) if is_whole else asyncio.Future[Any]()
        try:
            if route and (poll := _waiting_poll(scope, route)):
                await self.polls.hold(poll, address, gone)
            pool = self._slow_work if route and _is_slow(route) else self._play
            await pool.answer(scope, body, address, gone, send)
        finally:
            gone.cancel()

    def _close_polls_on_stopping(self) -> None:
        """ASGI tells of a shutdown only once every request is over, so listen for the signal."""
        loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            stop = signal.getsignal(number)
            if callable(stop):

                def close_first(number: int, frame: FrameType | None, stop: Any = stop) -> None:
                    loop.call_soon_threadsafe(self.polls.close)
                    stop(number, frame)

                signal.signal(number, close_first)


async def _read_body(receive: Receive) -> bytes | None:
    """None if the client has gone. It stops just past the site's limit, which Django enforces."""
    body, has_more = b"", True
    async with asyncio.timeout(SECONDS_FOR_A_BODY):
        while has_more and len(body) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            event = await receive()
            if event["type"] != "http.request":
                return None
            body += event["body"]
            has_more = event.get("more_body", False)
    return body


def _prepared(scope: HTTPScope, body: bytes) -> HTTPScope:
    """As a WSGI server would have it."""
    # WSGI spells - and _ alike, so a header with an underscore could pass for a proxy's.
    dropped = (b"content-length", b"transfer-encoding")
    headers = [
        (name, value)
        for name, value in scope["headers"]
        if b"_" not in name and name not in dropped
    ]
    scope = scope.copy()
    scope["headers"] = [*headers, (b"content-length", b"%d" % len(body))]
    if _peer(scope) in _LOOPBACK and _header(scope, b"x-forwarded-proto") == "https":
        scope["scheme"] = "https"
    # Some proxies take the sub-path off, and some don't. FORCE_SCRIPT_NAME puts it back.
    if f"{scope['path']}/".startswith(f"{settings.SUB_PATH}/"):
        scope["path"] = scope["path"].removeprefix(settings.SUB_PATH) or "/"
    return scope


def _route(scope: HTTPScope) -> ResolverMatch | None:
    try:
        return resolve(scope["path"])
    except Resolver404:
        return None


def _is_slow(route: ResolverMatch) -> bool:
    return hasattr(route.func, "is_slow") or route.app_name == "admin"


def _waiting_poll(scope: HTTPScope, route: ResolverMatch) -> Poll | None:
    if scope["method"] != "GET" or not hasattr(route.func, "is_held_poll"):
        return None
    query = dict(parse_qsl(scope["query_string"].decode("latin1")))
    version = query.get("version", "")
    if query.get("wait") != "1" or not re.fullmatch("[0-9]{1,10}", version):
        return None
    ((name, watched),) = route.kwargs.items()
    return Poll(watched, int(version), is_rooms=name == "room_id")


def _peer(scope: HTTPScope) -> str:
    return (scope.get("client") or ("", 0))[0]


def _header(scope: HTTPScope, name: bytes) -> str:
    return ",".join(value.decode("latin1") for key, value in scope["headers"] if key == name)


async def _answer(send: Send, status: HTTPStatus, headers: list[tuple[bytes, bytes]]) -> None:
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": b""})
