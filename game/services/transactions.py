"""Locking matches, so that each has one writer at a time.

Every transaction takes its locks in one order, so that no two can wait for each other: matches
first, oldest first, and then users, by id.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from game.models import Match
from game.sittings import Sitting


@contextmanager
def match_transaction(
    sitting: Sitting, *, is_play: bool = True, restarts_wait: bool = False
) -> Iterator[Sitting]:
    """Open a transaction that holds the match's lock, and give the match as it stood just before.

    Bumping the version takes the lock. If the version is still the one that was read, nobody has
    written since, and the rows need not be read again.
    """
    match, now = sitting.match, timezone.now()
    clocks = {"updated_at": is_play, "waiting_since": restarts_wait}
    times = {name: now for name, is_set in clocks.items() if is_set}
    as_read = Match.objects.filter(id=match.id, version=match.version)
    with transaction.atomic():
        if not as_read.update(version=match.version + 1, **times):
            sitting = _reload_locked(match.id)
            Match.objects.filter(id=match.id).update(version=F("version") + 1, **times)
        yield sitting
    # Only now is the new version real: a refusal inside the block has rolled it back.
    sitting.match.version += 1
    for name, time in times.items():
        setattr(sitting.match, name, time)


def lock_matches(matches: QuerySet[Match]) -> None:
    """Lock several matches, in the agreed order, until the caller's transaction ends."""
    in_order = Match.objects.filter(id__in=matches.values("id")).order_by("created_at", "id")
    list(in_order.select_for_update(no_key=True).values_list("id"))


def load_for_update(match_id: UUID) -> Sitting:
    """Lock and read a match inside the caller's transaction, for a write that spans several."""
    Match.objects.filter(id=match_id).update(version=F("version") + 1)
    return Sitting.load(match_id)


def _reload_locked(match_id: UUID) -> Sitting:
    Match.objects.select_for_update(no_key=True).get(id=match_id)
    return Sitting.load(match_id)
