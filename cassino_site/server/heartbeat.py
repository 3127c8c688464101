"""Noting that the site is up, from a thread that no queue of requests can delay."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from django.db import Error as DatabaseError
from django.db import connection

from game.services.matches import outages


@contextmanager
def heartbeat() -> Iterator[None]:
    stopping = Event()
    thread = Thread(target=_beat_until, args=[stopping], name="heartbeat", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        # A database that hangs must not keep the server from stopping.
        thread.join(outages.BETWEEN_HEARTBEATS.total_seconds())


def _beat_until(stopping: Event) -> None:
    while not stopping.is_set():
        try:
            outages.note_heartbeat()
        except DatabaseError:
            # This is an outage too, and the first beat to get through makes up for it.
            connection.close()
        stopping.wait(outages.BETWEEN_HEARTBEATS.total_seconds())
    connection.close()
