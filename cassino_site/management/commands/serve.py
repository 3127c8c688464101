import os
import resource
import signal
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from cassino_site.startup import prepare

MAX_WORKERS = 64
OPEN_FILES = 10_240


class Command(BaseCommand):
    help = "Migrate the database and serve the site. `cassino help` lists the other commands."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument(
            "--port", type=int, default=8000, help="default: %(default)s; 0 takes any free port"
        )
        parser.add_argument("--workers", type=int, default=2, help="default: %(default)s")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if not 1 <= workers <= MAX_WORKERS:
            raise CommandError(f"--workers must be from 1 to {MAX_WORKERS}. One a core is plenty.")
        # A container's first process would otherwise ignore SIGTERM until gunicorn has started.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())

        with _listen(host, port) as listener:
            prepare()
            host = f"[{host}]" if ":" in host else host
            if not os.environ.get("ALLOWED_HOSTS"):
                os.environ["ALLOWED_HOSTS"] = host
            address = f"http://{host}:{listener.getsockname()[1]}/"
            self.stdout.write(f"Cassino is at {address} (data in {settings.DATA_DIR})")
            self.stdout.flush()
            _become_gunicorn(listener, workers)


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError("--port must be from 0 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise CommandError(
            f"Can't listen on {host}, port {port}: {reason}. Choose another --port or --host."
        ) from error


def _become_gunicorn(listener: socket.socket, workers: int) -> None:
    """Gunicorn takes this process over, so that signals reach it directly."""
    listener.set_inheritable(True)
    # Each held poll is an open file, and the usual limit is 1,024 or less.
    usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if most == resource.RLIM_INFINITY else most
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))
    gunicorn = [
        *(sys.executable, "-m", "gunicorn", "cassino_site.asgi"),
        *("--bind", f"fd://{listener.fileno()}", "--workers", str(workers)),
        *("--worker-class", "cassino_site.server.worker.Worker"),
        # Longer than a proxy keeps an idle connection, so that it never reuses one as it closes.
        *("--keep-alive", "130"),
        # Docker allows ten seconds for stopping.
        *("--graceful-timeout", "8"),
        *("--preload", "--no-control-socket"),
    ]
    os.execv(sys.executable, gunicorn)
