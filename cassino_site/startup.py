"""Starting and stopping a site. Processes take turns to update the database and static files."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from cassino_site.backups import Migrations, checkpoint
from cassino_site.data_folder import has_database, startup_lock
from cassino_site.environment import WrongSetting, check_writable

# Any number will do, so long as every server uses the same one.
MIGRATION_LOCK = 0xCA55140


def prepare() -> None:
    migrate_if_needed()
    with startup_lock(settings.DATA_DIR):
        _collect_static()


def migrate_if_needed() -> None:
    call_command("migrate", interactive=False, verbosity=0)


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def applied_migrations(alias: str = DEFAULT_DB_ALIAS) -> Migrations:
    return set(MigrationRecorder(connections[alias]).applied_migrations())


def unknown_migrations(applied: Migrations) -> Migrations:
    known = MigrationLoader(None).disk_migrations
    return applied - set(known) - {old for each in known.values() for old in each.replaces}


def refuse_newer_database() -> None:
    if unknown := unknown_migrations(applied_migrations()):
        raise WrongSetting(
            "The database is from a newer version of Cassino: this one doesn't know its migration "
            f"{'.'.join(min(unknown))}. Install the newer version again, or restore a backup from "
            "before the upgrade."
        )


@contextmanager
def migration_lock() -> Iterator[None]:
    check_writable(settings.DATA_DIR)
    with startup_lock(settings.DATA_DIR):
        try:
            if connection.vendor == "postgresql":
                # Other servers have other data folders. This lock ends with the connection.
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            yield
        finally:
            if not connection.in_atomic_block:
                connection.close()


def leave_one_file() -> None:
    """Workers end with their connections open, which leaves the latest moves in the -wal."""
    # Nothing is lost if this fails.
    with suppress(sqlite3.Error):
        if connection.vendor == "sqlite" and has_database(settings.DATA_DIR):
            checkpoint(settings.DATA_DIR)


def _collect_static() -> None:
    """Collecting takes seconds and rewrites files that may be in use, so it waits for a change."""
    stamp, digest = Path(settings.STATIC_ROOT, ".collected"), _digest_of_static_sources()
    if not stamp.exists() or stamp.read_text() != digest:
        stamp.unlink(missing_ok=True)
        call_command("collectstatic", interactive=False, verbosity=0)
        stamp.write_text(digest)


def _digest_of_static_sources() -> str:
    sources = sorted(
        (name, storage.path(name)) for finder in get_finders() for name, storage in finder.list([])
    )
    digest = sha256()
    for name, path in sources:
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest()
