"""One writer at a time for each match."""

from collections.abc import Iterator
from contextlib import contextmanager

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
    row = Match.objects.filter(id=match.id)
    with transaction.atomic():
        if row.filter(version=match.version).update(version=match.version + 1, updated_at=now):
            current = sitting
        else:
            row.update(version=F("version") + 1, updated_at=now)
            current = Sitting.load(match.id)
        yield current
    # Only now is the new version real: a refusal inside the block has rolled it back.
    if current is sitting:
        match.version, match.updated_at = match.version + 1, now
