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
# A connection stays with the worker that accepted it. After a wait this long it is closed, so that
# a worker with more room can accept the next one.
SECONDS_UNTIL_BUSY = 0.06


class Answer(NamedTuple):
    status: str
    headers: list[tuple[str, str]]
    content: bytes
    started_at: float
    cpu_seconds: float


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

    async def answer(self, scope: HTTPScope, body: bytes, send: Send) -> float:
        """The answer comes back whole, so a slow reader holds no thread. Returns its CPU time."""
        queued_at = time.monotonic()
        answer = await self._run(build_environ(scope, cast(Any, BytesIO(body))))
        if answer.started_at - queued_at > SECONDS_UNTIL_BUSY:
            answer.headers.append(("Connection", "close"))
        await send_head(send, answer.status, answer.headers)
        await send({"type": "http.response.body", "body": answer.content})
        return answer.cpu_seconds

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
        head: list[Any] = []
        started_at, cpu_before = time.monotonic(), time.thread_time()
        with closing(self._site(environ, lambda *parts: head.extend(parts))) as chunks:
            content = b"".join(chunks)
        return Answer(head[0], head[1], content, started_at, time.thread_time() - cpu_before)
