"""Every write to a match or a room adds one to its version, which is what a poll watches."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar
from uuid import UUID

from django.db import connections, models

M = TypeVar("M", bound=models.Model)


class VersionManager(models.Manager[M]):
    def load_outdated(self, seen: Sequence[tuple[UUID, int]]) -> list[int]:
        """Where in `seen` are the ids and versions that no row has now.

        Held polls ask about hundreds, many times a second. Python gives way to its other threads
        after each row that it fetches, so the database does the comparing.
        """
        if not seen:
            return []
        meta, values = self.model._meta, ", ".join(f"({n}, %s, %s)" for n in range(len(seen)))
        connection = connections[self.db]
        as_stored = partial(meta.pk.get_db_prep_value, connection=connection)
        with connection.cursor() as cursor:
            cursor.execute(
                f"WITH seen (place, id, version) AS (VALUES {values})"
                " SELECT place FROM seen WHERE NOT EXISTS"
                f" (SELECT 1 FROM {meta.db_table} WHERE id = seen.id AND version = seen.version)",
                [part for key, version in seen for part in (as_stored(key), version)],
            )
            return [place for (place,) in cursor.fetchall()]
