"""Locking a match, so that it has one writer at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from game.models import Match
from game.sittings import Sitting


@contextmanager
def match_transaction(sitting: Sitting, *, is_play: bool = True) -> Iterator[Sitting]:
    """Open a transaction that holds the match's lock, and give the match as it stood just before.

    Bumping the version takes the lock. If the version is still the one that was read, nobody has
    written since, and the rows need not be read again. Play also restarts the table's idle time.
    """
    match = sitting.match
    clock = {"updated_at": timezone.now()} if is_play else {}
    as_read = Match.objects.filter(id=match.id, version=match.version)
    with transaction.atomic():
        if not as_read.update(version=match.version + 1, **clock):
            sitting = _reload_locked(match.id)
            Match.objects.filter(id=match.id).update(version=F("version") + 1, **clock)
        yield sitting
    # Only now is the new version real: a refusal inside the block has rolled it back.
    sitting.match.version += 1
    sitting.match.updated_at = clock.get("updated_at", sitting.match.updated_at)


def load_for_update(match_id: UUID) -> Sitting:
    """Lock and read a match inside the caller's transaction, for a write that spans several."""
    Match.objects.filter(id=match_id).update(version=F("version") + 1)
    return Sitting.load(match_id)


def _reload_locked(match_id: UUID) -> Sitting:
    Match.objects.select_for_update(no_key=True).get(id=match_id)
    return Sitting.load(match_id)
