"""Locking matches, so that each has one writer at a time.

Every transaction takes its locks in one order, so that no two can wait for each other: a room
or the heartbeat, then matches, oldest first, and then users, by id.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from game.match_state import MatchState
from game.models import Match

# In seconds. SQLite's waiting writers try at least this often.
_LONGEST_REST = 0.1


@contextmanager
def match_transaction(
    state: MatchState, *, is_play: bool = True, restarts_wait: bool = False
) -> Iterator[MatchState]:
    """Open a transaction that holds the match's lock, and give the match as it stood just before.

    Bumping the version takes the lock. If the version is still the one that was read, nobody has
    written since, and the rows need not be read again.
    """
    match, now = state.match, timezone.now()
    clocks = {"updated_at": is_play, "waiting_since": restarts_wait}
    times = {name: now for name, is_set in clocks.items() if is_set}
    as_read = Match.objects.filter(id=match.id, version=match.version)
    with transaction.atomic():
        if not as_read.update(version=match.version + 1, **times):
            state = _reload_locked(match.id)
            Match.objects.filter(id=match.id).update(version=F("version") + 1, **times)
        yield state
    # Only now is the new version real: a refusal inside the block has rolled it back.
    state.match.version += 1
    for name, moment in times.items():
        setattr(state.match, name, moment)


def lock_matches(matches: QuerySet[Match]) -> None:
    """Lock several matches, in the agreed order, until the caller's transaction ends."""
    in_order = Match.objects.filter(id__in=matches.values("id")).order_by("created_at", "id")
    list(in_order.select_for_update(no_key=True).values_list("id"))


def in_batches(match_ids: Sequence[UUID], size: int) -> Iterator[Sequence[UUID]]:
    """Split a long job, for a caller who makes one transaction of each batch.

    SQLite has one writer and no queue: the others sleep, and try again. So this rests for as long
    as each batch took, or they would never find the lock free.
    """
    took = 0.0
    for start in range(0, len(match_ids), size):
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(min(took, _LONGEST_REST))
        began = time.monotonic()
        yield match_ids[start : start + size]
        took = time.monotonic() - began


def load_for_update(match_id: UUID) -> MatchState:
    """Lock and read a match inside the caller's transaction, for a write that spans several."""
    Match.objects.filter(id=match_id).update(version=F("version") + 1)
    return MatchState.load(match_id)


def _reload_locked(match_id: UUID) -> MatchState:
    Match.objects.select_for_update(no_key=True).get(id=match_id)
    return MatchState.load(match_id)
