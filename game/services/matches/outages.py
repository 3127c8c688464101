"""Nobody is charged for an outage: a gap between heartbeats is added to every table's wait."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Least
from django.utils import timezone

from game.match_state import MatchState
from game.models import IDLE_LIMITS, UNFINISHED, Heartbeat, Match
from game.models.heartbeats import CLOCK_SKEW
from game.services.errors import Stale
from game.services.matches.transactions import lock_matches, match_transaction

BETWEEN_HEARTBEATS = timedelta(seconds=2)
SHORTEST_OUTAGE = timedelta(seconds=5)

_started_at = timezone.now()
_has_heartbeat = False


def note_heartbeat() -> None:
    """A server calls this at intervals, for as long as it runs."""
    global _has_heartbeat
    _has_heartbeat = True
    make_up_for_outage()
    now = timezone.now()
    Heartbeat.objects.get_or_create(id=1, defaults={"noted_at": now})
    # An outage since the line above must be left for the next call to find.
    due = Heartbeat.objects.filter(noted_at__range=(now - SHORTEST_OUTAGE, now))
    due.update(noted_at=now)


def make_up_for_outage() -> None:
    """If there has been one. Call it before taking any lock."""
    if not _has_gap():
        return
    with transaction.atomic():
        heartbeat = Heartbeat.objects.select_for_update().first()
        if heartbeat is None or not _has_gap():
            return
        last, now = heartbeat.noted_at, timezone.now()
        if _has_heartbeat:
            _extend_waits(last, now)
            Heartbeat.objects.update(noted_at=now)
        else:
            # The site has moved to plain WSGI, where silence is no sign of an outage.
            _extend_waits(last, _started_at if last < _started_at < now else now)
            heartbeat.delete()


@contextmanager
def claim_transaction(state: MatchState) -> Iterator[MatchState]:
    """A `match_transaction` that may grant something because a player's time is up."""
    make_up_for_outage()
    with match_transaction(state) as state:
        yield state
        # The outage may have begun, and ended, during this very request.
        if _has_gap():
            raise Stale


def _has_gap() -> bool:
    heartbeat, now = Heartbeat.objects.first(), timezone.now()
    return bool(heartbeat and not now - SHORTEST_OUTAGE <= heartbeat.noted_at <= now + CLOCK_SKEW)


def _extend_waits(began: datetime, ended: datetime) -> None:
    """No wait is left starting in the future, which also mends a clock that was set back."""
    # An older wait had run out already, and a newer one began once the site was back.
    running = (began - max(IDLE_LIMITS), began + SHORTEST_OUTAGE)
    tables = Match.objects.filter(is_shared=True, status__in=UNFINISHED)
    tables = tables.filter(waiting_since__range=running)
    lock_matches(tables)
    extended = F("waiting_since") + max(ended - began, timedelta())
    tables.update(waiting_since=Least(extended, Value(ended)), version=F("version") + 1)
