"""How long a request waits for PostgreSQL. Commands such as `migrate` take as long as they need."""

from typing import Any

from django.conf import settings
from django.db.backends.base.base import BaseDatabaseWrapper


def limit_waits(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """A value from DATABASE_URL, the role or the server's configuration is left alone."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        for name, value in settings.POSTGRESQL_TIMEOUTS.items():
            cursor.execute(
                "SELECT set_config(name, %s, false) FROM pg_settings"
                " WHERE name = %s AND source = 'default'",
                [value, name],
            )
