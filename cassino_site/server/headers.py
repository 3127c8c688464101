"""Limits on the size of a request's headers and the wait for them, which uvicorn leaves open."""

import asyncio

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

MOST_BYTES = 64 * 1024
SECONDS_FOR_HEADERS = 15


class LimitedHeadersProtocol(HttpToolsProtocol):
    _bytes_left = MOST_BYTES
    _in_headers = True
    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        while self._in_headers and data and not self.transport.is_closing():
            if not self._bytes_left:
                self.transport.write(STATUS_LINE[431] + b"connection: close\r\n\r\n")
                self.transport.close()
                return
            self._start_timer()
            allowed, data = data[: self._bytes_left], data[self._bytes_left :]
            self._bytes_left -= len(allowed)
            super().data_received(allowed)
        if data and not self.transport.is_closing():
            super().data_received(data)

    def on_headers_complete(self) -> None:
        self._in_headers = False
        self._stop_timer()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._in_headers, self._bytes_left = True, MOST_BYTES
        super().on_message_complete()

    def _start_timer(self) -> None:
        self._timer = self._timer or self.loop.call_later(SECONDS_FOR_HEADERS, self.transport.close)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
