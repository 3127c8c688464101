"""Counting uses in the database, so that a rate limit holds across workers and servers."""

from datetime import timedelta
from math import ceil

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from game.models import Usage
from game.models.heartbeats import CLOCK_SKEW
from game.services.errors import TooMany


def use_allowances(*, allowances: dict[str, int], window: timedelta, refusal: str) -> None:
    """Count one use against each key's allowance for the window, or against none.

    `refusal` may hold `%(minutes)d`.
    """
    now, digests = timezone.now(), [_digest(key) for key in allowances]
    # A window that has yet to begin was opened before the clock was set back.
    is_over = Q(resets_at__lte=now) | Q(key__in=digests, resets_at__gt=now + window + CLOCK_SKEW)
    with transaction.atomic():
        # This waits for no row, and lets go before counting, so two requests can't deadlock.
        expired = Usage.objects.filter(is_over).select_for_update(skip_locked=True)
        Usage.objects.filter(key__in=expired.values("key")).delete()
    with transaction.atomic():
        for digest, allowance in zip(digests, allowances.values(), strict=True):
            if _count(digest, allowance):
                continue
            usage, _ = Usage.objects.get_or_create(key=digest, defaults={"resets_at": now + window})
            if not _count(digest, allowance):
                raise _too_many(usage, refusal)


def check_allowances(*, allowances: dict[str, int], window: timedelta, refusal: str) -> None:
    """Raise `TooMany` if any is used up, and count nothing."""
    now = timezone.now()
    current = Usage.objects.filter(resets_at__gt=now, resets_at__lte=now + window + CLOCK_SKEW)
    for key, allowance in allowances.items():
        if usage := current.filter(key=_digest(key), count__gte=allowance).first():
            raise _too_many(usage, refusal)


def _digest(key: str) -> str:
    """Keys hold network addresses, which needn't be stored to be counted."""
    return salted_hmac("game.allowances", key, algorithm="sha256").hexdigest()


def _count(key: str, allowance: int) -> bool:
    return bool(Usage.objects.filter(key=key, count__lt=allowance).update(count=F("count") + 1))


def _too_many(usage: Usage, refusal: str) -> TooMany:
    minutes = max(ceil((usage.resets_at - timezone.now()) / timedelta(minutes=1)), 1)
    return TooMany(refusal % {"minutes": minutes})
