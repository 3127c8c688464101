"""Running Django in a thread."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any, NamedTuple, cast

from a2wsgi.asgi_typing import HTTPScope, Send
from a2wsgi.wsgi import build_environ

# A request that has run for this long is probably waiting, for a lock or for the database.
SECONDS_UNTIL_STUCK = 0.1


class Answer(NamedTuple):
    status: str
    headers: list[tuple[str, str]]
    content: bytes


async def send_head(send: Send, status: str, headers: list[tuple[str, str]]) -> None:
    encoded = [(name.lower().encode(), text.strip().encode("latin1")) for name, text in headers]
    await send({"type": "http.response.start", "status": int(status[:3]), "headers": encoded})


class RequestQueue:
    """Requests take turns in one thread, and use spare threads only to get past one that is stuck.

    Threads that all compute only slow each other, and stretch the time that SQLite's lock is held.
    """

    def __init__(self, site: Any, spare_threads: int = 0) -> None:
        self._site, self._thread = site, ThreadPoolExecutor(1, "django")
        self._spares = ThreadPoolExecutor(spare_threads, "spare") if spare_threads else None
        self._last_start = 0.0

    async def answer(self, scope: HTTPScope, body: bytes, send: Send) -> None:
        """The answer comes back whole, so a client that reads slowly holds no thread."""
        status, headers, content = await self._run(build_environ(scope, cast(Any, BytesIO(body))))
        await send_head(send, status, headers)
        await send({"type": "http.response.body", "body": content})

    async def _run(self, environ: Any) -> Answer:
        queued = self._thread.submit(self._call_in_turn, environ)
        answer = asyncio.wrap_future(queued)
        while self._spares and not (queued.running() or queued.done()):
            await asyncio.wait([answer], timeout=SECONDS_UNTIL_STUCK)
            if time.monotonic() - self._last_start > SECONDS_UNTIL_STUCK and queued.cancel():
                return await asyncio.wrap_future(self._spares.submit(self._call, environ))
        return await answer

    def _call_in_turn(self, environ: Any) -> Answer:
        self._last_start = time.monotonic()
        return self._call(environ)

    def _call(self, environ: Any) -> Answer:
        started: list[Any] = []
        with closing(self._site(environ, lambda *head: started.extend(head))) as chunks:
            content = b"".join(chunks)
        return Answer(started[0], started[1], content)
