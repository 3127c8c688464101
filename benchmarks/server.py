"""The real server on loopback, for as long as a benchmark needs it."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import psutil

from benchmarks.player import Failed, sender_to


class Server(NamedTuple):
    port: int
    master: psutil.Process

    @property
    def workers(self) -> list[psutil.Process]:
        workers: list[psutil.Process] = self.master.children()
        return workers

    def cpu_seconds(self) -> float:
        return float(sum(sum(worker.cpu_times()[:2]) for worker in self.workers))

    def largest_worker_mb(self) -> float:
        return float(max(worker.memory_info().rss for worker in self.workers) / 1e6)


@contextmanager
def serving(workers: int = 2) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "manage.py", "serve", f"--port={port}", f"--workers={workers}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            _wait_for(port)
            server = Server(port, psutil.Process(process.pid))
            while len(server.workers) < workers:
                time.sleep(0.1)
            yield server
        finally:
            process.terminate()


def _wait_for(port: int) -> None:
    for _ in range(600):
        with suppress(Failed):
            sender_to(port)("health", "/healthz", {}, None)
            return
        time.sleep(0.1)
    raise SystemExit("The server did not start.")
