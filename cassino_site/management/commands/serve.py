import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import connections


class Command(BaseCommand):
    help = "Migrate the database and serve the site. `cassino help` lists the other commands."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--workers", type=int, default=2, help="default: %(default)s")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)
        connections.close_all()

        host = f"[{host}]" if ":" in host else host
        os.environ.setdefault("ALLOWED_HOSTS", ",".join([*settings.ALLOWED_HOSTS, host]))
        self.stdout.write(f"Cassino is at http://{host}:{port}/ (data in {settings.DATA_DIR})")
        self.stdout.flush()

        # Gunicorn takes this process over, so that signals reach it directly.
        gunicorn = [
            *(sys.executable, "-m", "gunicorn", "cassino_site.wsgi"),
            *("--bind", f"{host}:{port}", "--workers", str(workers)),
            # Threads keep a browser's idle connections from stalling a worker.
            *("--worker-class", "gthread", "--threads", "4"),
            *("--preload", "--no-control-socket"),
        ]
        os.execv(sys.executable, gunicorn)
