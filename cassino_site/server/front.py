"""Reads each request whole, holds it if it is a waiting poll, and then passes it to Django."""

import asyncio
import re
import signal
from http import HTTPStatus
from types import FrameType
from typing import Any
from urllib.parse import parse_qsl

from a2wsgi.asgi_typing import HTTPScope, Receive, Scope, Send
from django.conf import settings

from cassino_site.addresses import client_address
from cassino_site.server.bodies import Disconnected, read_body
from cassino_site.server.costs import CostlyRequests
from cassino_site.server.downloads import DownloadQueue
from cassino_site.server.heartbeat import heartbeat
from cassino_site.server.polls import HeldPolls, Poll
from cassino_site.server.threads import RequestQueue

SPARE_THREADS = 3
# Each kind of slow request queues for one thread of its own, and so takes none from play.
SLOW_REQUESTS = {
    "mail": re.compile(r"POST .*/accounts/password/reset/$"),
    "passwords": re.compile(r"POST .*/accounts/(?!logout/)"),
    "reviews": re.compile(r"POST .*/(review|daily/work|puzzles/mistakes)/"),
    "staff": re.compile(r"\w+ (?!.*/static/).*/admin/"),
}
DOWNLOADS = re.compile(r"\w+ .*/accounts/data\.json$")

_POLL = re.compile(
    r"/(matches|rooms)/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/(?:\w+/)?poll/$"
)
_LOOPBACK = ("127.0.0.1", "::1", "::ffff:127.0.0.1")


class Front:
    def __init__(self, site: Any) -> None:
        self._site = RequestQueue(site, SPARE_THREADS)
        self._slow: dict[re.Pattern[str], RequestQueue | DownloadQueue] = {
            DOWNLOADS: DownloadQueue(site),
            **{pattern: RequestQueue(site) for pattern in SLOW_REQUESTS.values()},
        }
        self._costly, self._known_costly = RequestQueue(site), CostlyRequests()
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
            body = await read_body(receive)
        except Disconnected:
            return
        except TimeoutError:
            await _answer(send, HTTPStatus.REQUEST_TIMEOUT, [(b"connection", b"close")])
            return
        scope = _prepared(scope, body)

        if poll := _waiting_poll(scope):
            address = client_address(_peer(scope), _header(scope, b"x-forwarded-for"))
            if self.polls.has_room_for(address) and not await self.polls.hold(
                poll, address, receive()
            ):
                return
        line = f"{scope['method']} {scope['path']}"
        if slow := next((queue for kind, queue in self._slow.items() if kind.match(line)), None):
            await slow.answer(scope, body, send)
        else:
            queue = self._costly if line in self._known_costly else self._site
            self._known_costly.note(line, await queue.answer(scope, body, send))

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


def _waiting_poll(scope: HTTPScope) -> Poll | None:
    path = _POLL.search(scope["path"])
    if not path or scope["method"] != "GET":
        return None
    query = dict(parse_qsl(scope["query_string"].decode("latin1")))
    version = query.get("version", "")
    if query.get("wait") != "1" or not re.fullmatch("[0-9]{1,10}", version):
        return None
    return Poll(path[2].replace("-", ""), int(version), is_rooms=path[1] == "rooms")


def _peer(scope: HTTPScope) -> str:
    return (scope.get("client") or ("", 0))[0]


def _header(scope: HTTPScope, name: bytes) -> str:
    return ",".join(value.decode("latin1") for key, value in scope["headers"] if key == name)


async def _answer(send: Send, status: HTTPStatus, headers: list[tuple[bytes, bytes]]) -> None:
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": b""})
