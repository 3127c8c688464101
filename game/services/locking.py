"""One writer at a time for each match."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from game.models import Match
from game.sittings import Sitting


@contextmanager
def locked(sitting: Sitting) -> Iterator[Sitting]:
    """Open a transaction that holds the match's lock, and give the match as it truly stands.

    Bumping the version takes the lock. If the version is still the one that was read, nobody has
    written since, and the rows need not be read again.
    """
    match, now = sitting.match, timezone.now()
    as_read = Match.objects.filter(id=match.id, version=match.version)
    with transaction.atomic():
        is_current = as_read.update(version=match.version + 1, updated_at=now)
        yield sitting if is_current else lock(match.id)
    # Only now is the new version real: a refusal inside the block has rolled it back.
    if is_current:
        match.version, match.updated_at = match.version + 1, now


def lock(match_id: UUID) -> Sitting:
    """Take the match's lock until the caller's transaction ends, and read it afresh."""
    Match.objects.filter(id=match_id).update(version=F("version") + 1, updated_at=timezone.now())
    return Sitting.load(match_id)
