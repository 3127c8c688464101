"""Every write to a match or a room adds one to its version, which is what a poll watches."""

from collections.abc import Collection
from typing import TypeVar

from django.db import connection, models

M = TypeVar("M", bound=models.Model)


class VersionManager(models.Manager[M]):
    def load_versions(self, ids: Collection[str]) -> dict[str, int]:
        """By id, as 32 hex digits. Held polls ask for hundreds, many times a second."""
        if not ids:
            return {}
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT replace(CAST(id AS text), '-', ''), version"
                f" FROM {self.model._meta.db_table} WHERE id IN ({', '.join(['%s'] * len(ids))})",
                list(ids),
            )
            return dict(cursor.fetchall())
