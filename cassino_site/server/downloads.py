"""Answers that are too big for memory, and too slow to wait for."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Any, cast

from a2wsgi.asgi_typing import HTTPScope, Send
from a2wsgi.wsgi import build_environ

from cassino_site.server.threads import send_head

CHUNK_BYTES = 64 * 1024
SECONDS_BETWEEN_LOOKS = 0.05


class DownloadQueue:
    """Sends an answer as it is made, by way of a file, so that a slow reader holds no thread."""

    def __init__(self, site: Any) -> None:
        self._site, self._thread = site, ThreadPoolExecutor(1, "downloads")

    async def answer(self, scope: HTTPScope, body: bytes, send: Send) -> None:
        environ = build_environ(scope, cast(Any, BytesIO(body)))
        head: list[Any] = []
        with TemporaryFile(buffering=0) as file:
            writing = asyncio.wrap_future(self._thread.submit(self._write, environ, head, file))
            while not (head or writing.done()):
                await asyncio.wait([writing], timeout=SECONDS_BETWEEN_LOOKS)
            if head:
                await send_head(send, head[0], head[1])
            sent = 0
            while (chunk := os.pread(file.fileno(), CHUNK_BYTES, sent)) or not writing.done():
                if chunk:
                    sent += len(chunk)
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
                await asyncio.wait([writing], timeout=0 if chunk else SECONDS_BETWEEN_LOOKS)
            # A failure is raised before the end is sent, so half a file never looks whole.
            await writing
        await send({"type": "http.response.body", "body": b""})

    def _write(self, environ: Any, head: list[Any], file: IO[bytes]) -> None:
        with closing(self._site(environ, lambda *parts: head.extend(parts))) as chunks:
            file.writelines(chunks)
