"""The cache that counts sign-ins. allauth's keys hold network addresses, which must not be kept."""

from typing import Any

from django.core.cache.backends.db import DatabaseCache
from django.db import connection, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac


def digest_of_key(key: str, key_prefix: str, version: int) -> str:
    whole = f"{key_prefix}:{version}:{key}"
    return salted_hmac("cassino_site.cache", whole, algorithm="sha256").hexdigest()


class ExpiringDatabaseCache(DatabaseCache):
    """Each write deletes the expired rows. Django's own keeps them until the table is full.

    Deleting first also raises the error of a locked database. Django's own swallows it, and allauth
    would then tell the visitor that they had tried too often.
    """

    def set(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic():
            self._delete_expired()
            super().set(*args, **kwargs)

    def add(self, *args: Any, **kwargs: Any) -> bool:
        with transaction.atomic():
            self._delete_expired()
            return super().add(*args, **kwargs)

    def _delete_expired(self) -> None:
        table = connection.ops.quote_name(self.cache_model_class._meta.db_table)
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        with connection.cursor() as cursor:
            cursor.execute(f"DELETE FROM {table} WHERE expires < %s", [now])
