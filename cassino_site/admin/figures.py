"""What the front page counts. Its 30 days end with today, in UTC."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from math import ceil
from typing import NamedTuple

from django.db.models import Count, Sum
from django.utils import timezone

from accounts.models import LedgerLine, User
from game.activity import count_players, looking_stuck, playing_now
from game.models import Match, Status

DAYS = 30
TABLES_LISTED = 12
_A_DAY = timedelta(days=1)


class Total(NamedTuple):
    name: str
    label: str
    today: int
    in_30_days: int


class Tables(NamedTuple):
    total: int
    latest: list[Match]


class Bar(NamedTuple):
    day: date
    matches: int
    height: int
    """Out of 100."""


def tables() -> dict[str, Tables]:
    """One pass counts both kinds. An index for them would have to be written at every move."""
    kinds = {"playing": playing_now(), "stuck": looking_stuck()}
    live = Match.objects.filter(status=Status.LIVE)
    counts = live.aggregate(**{kind: Count("status", filter=q) for kind, q in kinds.items()})
    newest = live.order_by("-created_at").prefetch_related("seats")
    return {
        kind: Tables(count, list(newest.filter(kinds[kind])[: min(count, TABLES_LISTED)]))
        for kind, count in counts.items()
    }


def matches_by_day() -> list[Bar]:
    """Thirty counts along an index cost less than one that works out each match's date."""
    counts = {
        start.date(): Match.objects.filter(
            created_at__gte=start, created_at__lt=start + _A_DAY
        ).count()
        for start in _days()
    }
    most = max(*counts.values(), 1)
    return [Bar(day, count, ceil(100 * count / most)) for day, count in counts.items()]


def matches(bars: list[Bar]) -> Total:
    return Total("matches", "Matches", bars[-1].matches, sum(bar.matches for bar in bars))


def players() -> Total:
    return _total("players", "Players", count_players)


def sign_ups() -> Total:
    return _total(
        "signups", "Sign-ups", lambda since: User.objects.filter(date_joined__gte=since).count()
    )


def credit_paid() -> Total:
    def paid(since: datetime) -> int:
        awards = LedgerLine.objects.filter(kind=LedgerLine.Kind.AWARD, created_at__gte=since)
        return int(awards.aggregate(paid=Sum("amount", default=0))["paid"])

    return _total("credit", "Credit awarded", paid)


def _total(name: str, label: str, count_since: Callable[[datetime], int]) -> Total:
    first, *_, today = _days()
    return Total(name, label, count_since(today), count_since(first))


def _days() -> list[datetime]:
    today = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    return [today - ago * _A_DAY for ago in reversed(range(DAYS))]
