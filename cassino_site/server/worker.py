import os
import signal
from typing import Any

from uvicorn_worker import UvicornWorker

from cassino_site.server.headers import LimitedHeadersProtocol


class Worker(UvicornWorker):  # type: ignore[misc]
    # The site reads forwarded addresses itself, by CASSINO_PROXIES, and logs no addresses.
    CONFIG_KWARGS = {
        **UvicornWorker.CONFIG_KWARGS,
        "proxy_headers": False,
        "access_log": False,
        "server_header": False,
        "log_level": "warning",
        "ws": "none",
        "http": LimitedHeadersProtocol,
        # How often to look whether the master is alive.
        "timeout_notify": 1,
    }

    def init_signals(self) -> None:
        """A closing terminal signals the workers too, but the master decides whether to stop."""
        super().init_signals()
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    def run(self) -> None:
        # Given gunicorn's wrappers, uvloop would close each socket twice, and log an error.
        self.sockets: list[Any] = [listener.sock for listener in self.sockets]
        super().run()

    async def callback_notify(self) -> None:
        """Like gunicorn's own workers, stop if the master has been killed, and free the port."""
        await super().callback_notify()
        if os.getppid() != self.ppid:
            signal.raise_signal(signal.SIGTERM)
