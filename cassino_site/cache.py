"""The cache that counts sign-ins. allauth's keys hold network addresses, which must not be kept."""

import time
from datetime import datetime, timedelta
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.db import DatabaseCache
from django.db import connection, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from game.models.heartbeats import CLOCK_SKEW

# Under such a key allauth keeps the times of recent tries, or a lock on that list.
_RATE_LIMITS = "allauth:rl:"


def digest_of_key(key: str, key_prefix: str, version: int) -> str:
    whole = f"{key_prefix}:{version}:{key}"
    return salted_hmac("cassino_site.cache", whole, algorithm="sha256").hexdigest()


class ExpiringDatabaseCache(DatabaseCache):
    """Each write deletes the expired rows. Django's own keeps them until the table is full.

    Deleting first also raises the error of a locked database. Django's own swallows it, and allauth
    would then tell the visitor that they had tried too often.

    Tries and locks from before the clock was set back are forgotten, or they would last until it
    had caught up.
    """

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        value = super().get(key, default, version)
        if key.startswith(_RATE_LIMITS) and isinstance(value, list):
            return [tried for tried in value if tried <= time.time() + CLOCK_SKEW.total_seconds()]
        return value

    def set(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic():
            self._delete_expired()
            super().set(*args, **kwargs)

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        with transaction.atomic():
            self._delete_expired()
            if key.startswith(_RATE_LIMITS):
                latest = timezone.now() + timedelta(seconds=timeout) + CLOCK_SKEW
                self._delete("expires > %s AND cache_key = %s", latest, self.make_key(key, version))
            return super().add(key, value, timeout, version)

    def _delete_expired(self) -> None:
        self._delete("expires < %s", timezone.now())

    def _delete(self, where: str, moment: datetime, *values: str) -> None:
        table = connection.ops.quote_name(self.cache_model_class._meta.db_table)
        stored = connection.ops.adapt_datetimefield_value(moment)
        with connection.cursor() as cursor:
            cursor.execute(f"DELETE FROM {table} WHERE {where}", [stored, *values])
