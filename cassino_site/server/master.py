"""Gunicorn's master process, which `serve` turns into: `python -m ... SOCKET WORKERS`.

Gunicorn's own command would import from the current folder, and run any gunicorn.conf.py in it.
"""

import signal
import sys
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.util import import_app

OPTIONS = {
    "worker_class": "cassino_site.server.worker.Worker",
    # Longer than a proxy keeps an idle connection, so that it never reuses one as it closes.
    "keepalive": 130,
    # Docker allows ten seconds for stopping.
    "graceful_timeout": 8,
    "preload_app": True,
    "control_socket_disable": True,
}


class Application(BaseApplication):  # type: ignore[misc]
    def __init__(self, options: dict[str, Any]) -> None:
        self.options = options
        super().__init__()

    def load_config(self) -> None:
        # GUNICORN_CMD_ARGS may set whatever is not set here.
        extra = vars(self.cfg.parser().parse_args(self.cfg.get_cmd_args_from_env()))
        for name, value in (extra | self.options).items():
            if name in self.cfg.settings and value is not None:
                self.cfg.set(name, value)

    def load(self) -> Any:
        return import_app("cassino_site.asgi")


class Master(Arbiter):  # type: ignore[misc]
    """Stops when its terminal is closed, where gunicorn would reload."""

    def init_signals(self) -> None:
        is_under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        super().init_signals()
        if is_under_nohup:
            signal.signal(signal.SIGHUP, signal.SIG_IGN)

    def handle_hup(self) -> None:
        self.handle_term()

    def handle_int(self) -> None:
        """Gunicorn would pass on SIGQUIT, which a uvicorn worker ignores."""
        self.handle_term()


if __name__ == "__main__":
    listener, workers = sys.argv[1:]
    Master(Application(OPTIONS | {"bind": f"fd://{listener}", "workers": workers})).run()
