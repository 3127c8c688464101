"""Reading a request's body before any thread is given to it."""

import asyncio

from a2wsgi.asgi_typing import Receive
from django.conf import settings

SECONDS_FOR_A_BODY = 15


class Disconnected(Exception):
    pass


async def read_body(receive: Receive) -> bytes:
    """Stops just past the site's limit, which Django then refuses. May raise `TimeoutError`."""
    body, has_more = b"", True
    async with asyncio.timeout(SECONDS_FOR_A_BODY):
        while has_more and len(body) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            event = await receive()
            if event["type"] != "http.request":
                raise Disconnected
            body += event["body"]
            has_more = event.get("more_body", False)
    return body
