"""A server notes that it is up, from its start until it stops."""

import asyncio
from datetime import timedelta
from queue import Queue

import pytest
from django.db import OperationalError

from cassino_site.server.front import Front
from game.models import Heartbeat
from game.services.matches import outages
from tests.hosting.test_front import run


@pytest.mark.django_db(transaction=True)
def test_the_heartbeat_needs_no_request_and_outlasts_a_lost_database(monkeypatch):
    note, beats, failures = outages.note_heartbeat, Queue(), [OperationalError()]

    def beat():
        if failures:
            raise failures.pop()
        note()
        beats.put(Heartbeat.objects.get().noted_at)

    monkeypatch.setattr(outages, "note_heartbeat", beat)
    monkeypatch.setattr(outages, "_has_heartbeat", False)
    monkeypatch.setattr(outages, "BETWEEN_HEARTBEATS", timedelta(seconds=0.2))
    # Only the main thread can listen for signals.
    monkeypatch.setattr(Front, "_close_polls_on_stopping", lambda front: None)

    async def scenario():
        events, sent = asyncio.Queue(), asyncio.Queue()
        life = asyncio.create_task(Front(None)({"type": "lifespan"}, events.get, sent.put))
        await events.put({"type": "lifespan.startup"})
        await sent.get()
        assert beats.get(timeout=10) < beats.get(timeout=10)
        await events.put({"type": "lifespan.shutdown"})
        await life

    run(scenario)
