"""Counting uses in the database, so that a rate limit holds across workers and servers."""

from datetime import timedelta
from math import ceil

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac

from game.models import Usage
from game.services.errors import TooMany


@transaction.atomic
def use_allowances(*, allowances: dict[str, int], window: timedelta, what: str) -> None:
    """Count one use against each key's allowance for the window, or against none."""
    now = timezone.now()
    Usage.objects.filter(resets_at__lte=now).delete()
    for key, allowance in allowances.items():
        # Keys hold network addresses, which needn't be stored to be counted.
        digest = salted_hmac("game.allowances", key, algorithm="sha256").hexdigest()
        if _count(digest, allowance):
            continue
        usage, _ = Usage.objects.get_or_create(key=digest, defaults={"resets_at": now + window})
        if not _count(digest, allowance):
            minutes = ceil((usage.resets_at - now) / timedelta(minutes=1))
            raise TooMany(f"That is too many {what} for now. Try again in {minutes} min.")


def _count(key: str, allowance: int) -> bool:
    return bool(Usage.objects.filter(key=key, count__lt=allowance).update(count=F("count") + 1))
