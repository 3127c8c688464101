"""Holding polls until their matches or rooms change.

One task reads the versions of all the watched matches in one query. That sees a write by any worker
or server, on either database, and needs no other service.
"""

import asyncio
from asyncio import FIRST_COMPLETED
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from django.db import Error as DatabaseError
from django.db import connection

from game.models import Match, Room

SECONDS_HELD = 25
SECONDS_BETWEEN_READS = 0.1
# In each worker. Any more are answered at once, and their pages fall back to asking at intervals.
MOST_FOR_AN_ADDRESS, MOST_IN_ALL = 200, 10_000


class Poll(NamedTuple):
    id: str
    """The match's or the room's, as 32 hex digits."""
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
        self._release(dict(self._held), {})

    async def _watch(self) -> None:
        loop = asyncio.get_running_loop()
        while self._held:
            # A poll that arrives during the read may know of a later version than the read finds.
            held = dict(self._held)
            polls = set(held.values())
            self._release(held, await loop.run_in_executor(self._reader, _read_versions, polls))
            await asyncio.sleep(SECONDS_BETWEEN_READS)

    @staticmethod
    def _release(held: dict[asyncio.Future[None], Poll], versions: dict[str, int]) -> None:
        for news, poll in held.items():
            if versions.get(poll.id) != poll.version and not news.done():
                news.set_result(None)


def _read_versions(polls: set[Poll]) -> dict[str, int]:
    matches = {poll.id for poll in polls if not poll.is_rooms}
    rooms = {poll.id for poll in polls if poll.is_rooms}
    try:
        return Match.objects.load_versions(matches) | Room.objects.load_versions(rooms)
    except DatabaseError:
        # Every poll then goes on to its view, which reports the outage.
        connection.close()
        return {}
