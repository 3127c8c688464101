"""Which matches are being played, which look stuck, and how many people have played."""

from datetime import datetime, timedelta

from django.db.models import Count, Max, Q
from django.utils import timezone

from game.models import IDLE_LIMITS, Match, Seat, Status

LATELY = timedelta(minutes=5)
OVERDUE = timedelta(hours=1)
# Reading the seats of more matches than this costs more than reading the indexes of all seats.
FEW_MATCHES = 10_000


def playing_now() -> Q:
    return Q(status=Status.LIVE, updated_at__gte=timezone.now() - LATELY)


def looking_stuck() -> Q:
    """People are well past their table's time limit. Alone, one may leave a match for a year."""
    due, is_overdue = timezone.now() - OVERDUE, Q()
    # SQLite would call Python for each row to add a limit to a time.
    for limit in IDLE_LIMITS:
        is_overdue |= Q(waiting_since__lt=due - limit) & ~Q(idle_limit__gt=limit)
    return Q(status=Status.LIVE, is_shared=True) & is_overdue


def count_players(since: datetime) -> int:
    """The accounts and guests who have a seat in a match that was started since then."""
    matches = Match.objects.filter(created_at__gte=since)
    if matches.count() <= FEW_MATCHES:
        counts = Seat.objects.filter(match__created_at__gte=since).aggregate(
            users=Count("user", distinct=True),
            guests=Count("guest", distinct=True, filter=~Q(guest="")),
        )
        return sum(counts.values())
    # Seats are made with their match, so their ids rise with its time.
    first = Seat.objects.filter(match=matches.earliest("created_at")).order_by("id").values("id")
    holders = (
        Seat.objects.filter(user__isnull=False).values("user"),
        Seat.objects.filter(guest__gt="").values("guest"),
    )
    return sum(one.annotate(last=Max("id")).filter(last__gte=first[:1]).count() for one in holders)
