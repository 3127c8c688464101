"""`dumpdata` would round times to the millisecond, and `loaddata` would clash on content types."""

from itertools import islice
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import BaseCommand, CommandError
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import Model

from cassino_site.startup import applied_migrations, migrate_if_needed
from game.models import Match

SOURCE = "sqlite"
BATCH = 2000


class Command(BaseCommand):
    help = "Copy the data folder's SQLite database into the empty PostgreSQL one at DATABASE_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to copy into.")
        if not settings.SQLITE_FILE.exists():
            raise CommandError(f"There is no {settings.SQLITE_FILE}. Check CASSINO_DATA_DIR.")
        source = connection.settings_dict | settings.SQLITE_DATABASE
        connections[SOURCE] = DatabaseWrapper(source, SOURCE)

        migrate_if_needed()
        if applied_migrations(SOURCE) != applied_migrations():
            raise CommandError("Run `cassino migrate` without DATABASE_URL first.")
        if get_user_model().objects.exists() or Match.objects.exists():
            raise CommandError("The database at DATABASE_URL already has accounts or matches.")

        models = apps.get_models(include_auto_created=True)
        # Foreign keys are checked only at the commit, so tables and rows may come in any order.
        with transaction.atomic(SOURCE), transaction.atomic():
            # The content types and permissions that `migrate` made may have other ids.
            tables = [model._meta.db_table for model in models]
            _execute(connection.ops.sql_flush(no_style(), tables))
            rows = sum(_copy(model) for model in models)
            _execute(connection.ops.sequence_reset_sql(no_style(), models))
        self.stdout.write(f"Rows copied: {rows:,}. Check them with `cassino verify`.")


def _copy(model: type[Model]) -> int:
    rows, copied = model._base_manager.using(SOURCE).order_by().values().iterator(BATCH), 0
    while batch := [model(**row) for row in islice(rows, BATCH)]:
        copied += len(model._base_manager.bulk_create(batch))
    return copied


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
