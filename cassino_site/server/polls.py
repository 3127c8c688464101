"""Holding polls until their matches or rooms change.

One task checks the versions of all the watched matches in one query. That sees a write by any
worker or server, on either database, and needs no other service.
"""

import asyncio
from asyncio import FIRST_COMPLETED
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple
from uuid import UUID

from django.db import Error as DatabaseError
from django.db import connection

from game.models import Match, Room

SECONDS_HELD = 25
SECONDS_BETWEEN_READS = 0.1
# In each worker. Any more are answered at once, and their pages fall back to asking at intervals.
MOST_FOR_AN_ADDRESS, MOST_IN_ALL = 200, 10_000


class Poll(NamedTuple):
    id: UUID
    """The match's or the room's."""
    version: int
    is_rooms: bool = False


class HeldPolls:
    def __init__(self) -> None:
        self._held: dict[asyncio.Future[None], Poll] = {}
        self._by_address: Counter[str] = Counter()
        self._watcher: asyncio.Task[None] | None = None
        self._reader = ThreadPoolExecutor(1, "versions")
        self._is_closing = False

    async def hold(self, poll: Poll, address: str, gone: asyncio.Future[Any]) -> None:
        """Wait for news, or until the time is up or the client has gone."""
        is_full = len(self._held) >= MOST_IN_ALL or self._by_address[address] >= MOST_FOR_AN_ADDRESS
        if is_full or self._is_closing:
            return
        news = asyncio.Future[None]()
        self._held[news] = poll
        self._by_address[address] += 1
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        try:
            await asyncio.wait([news, gone], timeout=SECONDS_HELD, return_when=FIRST_COMPLETED)
        finally:
            del self._held[news]
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    def close(self) -> None:
        """Let every poll go, so that the server can stop."""
        self._is_closing = True
        self._release(set(self._held.values()))

    async def _watch(self) -> None:
        loop = asyncio.get_running_loop()
        while self._held:
            polls = set(self._held.values())
            self._release(await loop.run_in_executor(self._reader, _outdated, polls))
            await asyncio.sleep(SECONDS_BETWEEN_READS)

    def _release(self, polls: set[Poll]) -> None:
        for news, poll in self._held.items():
            if poll in polls and not news.done():
                news.set_result(None)


def _outdated(polls: set[Poll]) -> set[Poll]:
    outdated: set[Poll] = set()
    try:
        for manager, is_rooms in ((Match.objects, False), (Room.objects, True)):
            some = [poll for poll in polls if poll.is_rooms == is_rooms]
            places = manager.load_outdated([(poll.id, poll.version) for poll in some])
            outdated.update(some[place] for place in places)
    except DatabaseError:
        # Every poll then goes on to its view, which reports the outage.
        connection.close()
        return polls
    return outdated
