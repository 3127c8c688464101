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


def use_allowances(
    *, allowances: dict[str, int], window: timedelta, what: str, refusal: str = ""
) -> None:
    """Count one use against each key's allowance for the window, or against none.

    `refusal` replaces the usual message, and may hold `%(minutes)d`.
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
                raise _too_many(usage, what, refusal)


def check_allowances(
    *, allowances: dict[str, int], window: timedelta, what: str, refusal: str = ""
) -> None:
    """Raise `TooMany` if any is used up, and count nothing."""
    now = timezone.now()
    current = Usage.objects.filter(resets_at__gt=now, resets_at__lte=now + window + CLOCK_SKEW)
    for key, allowance in allowances.items():
        if usage := current.filter(key=_digest(key), count__gte=allowance).first():
            raise _too_many(usage, what, refusal)


def _digest(key: str) -> str:
    """Keys hold network addresses, which needn't be stored to be counted."""
    return salted_hmac("game.allowances", key, algorithm="sha256").hexdigest()


def _count(key: str, allowance: int) -> bool:
    return bool(Usage.objects.filter(key=key, count__lt=allowance).update(count=F("count") + 1))


def _too_many(usage: Usage, what: str, refusal: str) -> TooMany:
    minutes = max(ceil((usage.resets_at - timezone.now()) / timedelta(minutes=1)), 1)
    # `what` is an English key, so every limit that a player can meet has a refusal of its own.
    usual = f"That is too many {what} for now. Try again in {minutes} min."
    return TooMany(refusal % {"minutes": minutes} or usual)
