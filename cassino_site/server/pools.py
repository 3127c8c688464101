"""A few threads for Django, at which network addresses take turns."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any, cast
from weakref import WeakValueDictionary

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import HTTPScope, ReceiveEvent, Send
from a2wsgi.wsgi import build_environ

Site = Callable[..., Any]
Runner = Callable[[HTTPScope, bytes, Send], Awaitable[None]]


class Pool:
    """It runs one request at a time for each address."""

    def __init__(self, run: Runner) -> None:
        self._run = run
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def answer(
        self, scope: HTTPScope, body: bytes, address: str, gone: asyncio.Future[Any], send: Send
    ) -> None:
        """A request is dropped if its client has gone by the time that its turn comes."""
        async with self._turns.setdefault(address, asyncio.Lock()):
            if not gone.done():
                await self._run(scope, body, send)


def streaming(site: Site, *, threads: int) -> Runner:
    """Sends an answer as it is made. With no limit on its queue, a slow reader holds no thread."""
    application = WSGIMiddleware(site, workers=threads, send_queue_size=0)

    async def run(scope: HTTPScope, body: bytes, send: Send) -> None:
        async def receive() -> ReceiveEvent:
            return {"type": "http.request", "body": body, "more_body": False}

        await application(scope, receive, send)

    return run


def whole(site: Site, *, threads: int) -> Runner:
    """Sends an answer in one piece. Streaming would cross between threads four times more."""
    executor = ThreadPoolExecutor(threads, "play")

    def call(environ: Any) -> tuple[str, list[tuple[str, str]], bytes]:
        head: list[Any] = []
        with closing(site(environ, lambda *parts: head.extend(parts))) as chunks:
            content = b"".join(chunks)
        return head[0], head[1], content

    async def run(scope: HTTPScope, body: bytes, send: Send) -> None:
        environ = build_environ(scope, cast(Any, BytesIO(body)))
        status, headers, content = await asyncio.wrap_future(executor.submit(call, environ))
        encoded = [(name.lower().encode(), text.strip().encode("latin1")) for name, text in headers]
        await send({"type": "http.response.start", "status": int(status[:3]), "headers": encoded})
        await send({"type": "http.response.body", "body": content})

    return run
