"""A few threads for Django, at which network addresses take turns."""

import asyncio
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import HTTPScope, Receive, ReceiveEvent, Send

# Threads that all compute only slow each other. These are enough to get past one that is waiting.
THREADS = 4
MOST_FOR_AN_ADDRESS = 2


class Pool:
    def __init__(self, site: Callable[..., Any]) -> None:
        # With no limit on the queue, a client that reads slowly holds no thread.
        self._site = WSGIMiddleware(site, workers=THREADS, send_queue_size=0)
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def answer(
        self, scope: HTTPScope, body: bytes, address: str, gone: asyncio.Future[Any], send: Send
    ) -> None:
        """A request is dropped if its client has gone by the time that its turn comes."""
        async with self._turns.setdefault(address, asyncio.Semaphore(MOST_FOR_AN_ADDRESS)):
            if not gone.done():
                await self._site(scope, _giving(body), send)


def _giving(body: bytes) -> Receive:
    async def receive() -> ReceiveEvent:
        return {"type": "http.request", "body": body, "more_body": False}

    return receive
