"""Bringing the database and the static files up to date, one process at a time."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

# Any number will do, so long as every server uses the same one.
MIGRATION_LOCK = 0xCA55140


def prepare() -> None:
    with _lock():
        _migrate()
        _collect_static()


def migrate_if_needed() -> None:
    with _lock():
        if needs_migrating():
            _migrate()


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def _lock() -> Iterator[None]:
    with (settings.DATA_DIR / "startup.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _migrate() -> None:
    try:
        if connection.vendor == "postgresql":
            # Other servers have other data folders. This lock ends with the connection.
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        call_command("migrate", interactive=False, verbosity=0)
    finally:
        connection.close()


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
