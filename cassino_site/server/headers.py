"""Limits on the size of a request's headers and the wait for them, which uvicorn leaves open."""

import asyncio
import re

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

MOST_BYTES = 64 * 1024
SECONDS_FOR_HEADERS = 15

# Some clients offer HTTP/2 with every request, and uvicorn's parser would then drop the body.
_UPGRADE = re.compile(rb"\r\nupgrade:[^\r\n]*", re.IGNORECASE)


class LimitedHeadersProtocol(HttpToolsProtocol):
    _head = b""
    _in_headers = True
    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._in_headers:
            self._start_timer()
            self._head += data
            head, end, rest = self._head.partition(b"\r\n\r\n")
            if len(head) > MOST_BYTES:
                self.transport.write(STATUS_LINE[431] + b"connection: close\r\n\r\n")
                self.transport.close()
                return
            if not end:
                return
            self._head, data = b"", _UPGRADE.sub(b"", head) + end + rest
        super().data_received(data)

    def on_headers_complete(self) -> None:
        self._in_headers = False
        self._stop_timer()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._in_headers = True
        super().on_message_complete()

    def _start_timer(self) -> None:
        self._timer = self._timer or self.loop.call_later(SECONDS_FOR_HEADERS, self.transport.close)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
