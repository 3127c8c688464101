"""Saving and putting back a SQLite site: its database, as one whole file, and its key."""

import filecmp
import os
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import BinaryIO

from django.core.management import CommandError

from cassino_site import data_folder
from cassino_site.data_folder import DATABASE, KEY, RESTORING, has_database, sync
from cassino_site.secret_key import is_strong, read_key

# An empty file in the data folder, whose time is that of the host's last backup.
LAST_BACKUP = "last-backup"

Migrations = set[tuple[str, str]]
MigrationFilter = Callable[[Migrations], Migrations]


def back_up(site: Path, folder: Path) -> None:
    if not has_database(site):
        raise CommandError(f"There is no site in {site}. Check CASSINO_DATA_DIR.")
    try:
        folder.mkdir(mode=0o700, parents=True)
    except OSError as error:
        raise CommandError(f"{folder} can't be made: {error.strerror}.") from error
    try:
        if (site / KEY).exists():
            _copy_key(site, folder / KEY)
        _copy_database(site / DATABASE, folder / DATABASE)
        sync(folder, folder.parent)
    except (sqlite3.Error, OSError) as error:
        shutil.rmtree(folder)
        raise CommandError(f"{site} can't be backed up to {folder}: {error}.") from error


def open_copy(database: Path) -> BinaryIO:
    """It has no name, so closing it frees its space. The folder for temporary files may be RAM."""
    with TemporaryDirectory(dir=database.parent, prefix="downloading-") as scratch:
        _copy_database(database, Path(scratch, DATABASE))
        return Path(scratch, DATABASE).open("rb")


def note_backup(site: Path) -> None:
    """The data folder may be read-only, and the last note another user's."""
    with suppress(OSError):
        (site / LAST_BACKUP).unlink(missing_ok=True)
        (site / LAST_BACKUP).touch()


def last_backup(site: Path) -> datetime | None:
    with suppress(OSError):
        return datetime.fromtimestamp((site / LAST_BACKUP).stat().st_mtime, UTC)
    return None


def back_up_before_migrating(site: Path) -> Path:
    earlier = sorted(site.glob("before-migrating-*"))
    folder = data_folder.dated(site, "before-migrating")
    back_up(site, folder)
    # A server that is restarted after each failure to migrate must not fill the disk.
    names = [file.name for file in folder.iterdir()]
    if earlier and filecmp.cmpfiles(earlier[-1], folder, names, shallow=False)[0] == names:
        shutil.rmtree(folder)
        return earlier[-1]
    return folder


def restore(site: Path, folder: Path, *, unknown_among: MigrationFilter) -> Path | None:
    """Returns the folder that keeps what was replaced, if anything was."""
    try:
        data_folder.use_alone(site)
    except BlockingIOError as error:
        raise CommandError(
            f"{site} is in use. Stop the site, and any other `cassino` command, before restoring."
        ) from error

    draft = site / f"{RESTORING}.draft"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    try:
        _stage(folder, draft, unknown_among)
        if os.geteuid() == 0:
            # After `sudo cassino restore`, the site's own user must still be able to start it.
            owner = (site / DATABASE if (site / DATABASE).exists() else site).stat()
            for path in (draft, *draft.iterdir()):
                os.chown(path, owner.st_uid, owner.st_gid)
        sync(draft)
        draft.rename(site / RESTORING)
    except (sqlite3.Error, OSError) as error:
        raise CommandError(f"{folder} can't be restored: {error}. Nothing was changed.") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)

    kept = data_folder.finish_restoring(site)
    if not any(kept.iterdir()):
        kept.rmdir()
        return None
    return kept


def checkpoint(site: Path) -> None:
    """Moves the -wal into the database. The last connection to close then deletes it."""
    with closing(_connect(site / DATABASE, "rw")) as database:
        database.execute("PRAGMA fullfsync=ON")
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _stage(folder: Path, draft: Path, unknown_among: MigrationFilter) -> None:
    """A download from the admin is a database alone, in place of a folder."""
    if not folder.exists():
        raise CommandError(f"There is no file or folder called {folder}.")
    if not (folder.is_file() or has_database(folder)):
        raise CommandError(f"{folder} is not a backup: it holds no {DATABASE}, or an empty one.")
    if (folder / KEY).exists():
        if not is_strong(read_key(folder / KEY)):
            raise CommandError(
                f"{folder / KEY} is damaged. Move it away to restore the database without it."
            )
        _copy_key(folder, draft / f"{KEY}.new")
    _copy_database(folder if folder.is_file() else folder / DATABASE, draft / f"{DATABASE}.new")
    with closing(_connect(draft / f"{DATABASE}.new", "ro")) as database:
        database.execute("SELECT 1 FROM game_match LIMIT 1")
        if unknown_among(set(database.execute("SELECT app, name FROM django_migrations"))):
            raise CommandError(f"{folder} is from a newer version of Cassino. Install that first.")


def _copy_key(source: Path, target: Path) -> None:
    target.touch(mode=0o600)
    shutil.copyfile(source / KEY, target)
    sync(target)


def _copy_database(source: Path, target: Path) -> None:
    """The copy gets its name only once it is whole and checked."""
    with TemporaryDirectory(dir=target.parent) as scratch:
        copy = Path(scratch, "copy").absolute()
        with closing(_open_unchanged(source.resolve(), Path(scratch))) as database:
            database.execute("SELECT 1 FROM django_migrations LIMIT 1")
            database.execute("VACUUM INTO ?", [str(copy)])
        with closing(_connect(copy, "ro")) as database:
            if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("the database is damaged")
        sync(copy)
        copy.rename(target)


def _open_unchanged(file: Path, scratch: Path) -> sqlite3.Connection:
    """SQLite can't read a WAL database without a -wal and a -shm, nor make them if read-only.

    When either is missing nobody has it open, so its files can be copied and opened elsewhere.
    """
    while not all(Path(f"{file}{suffix}").exists() for suffix in ("-wal", "-shm")):
        attempt, before = Path(mkdtemp(dir=scratch)), _last_changes(file)
        for part in before:
            shutil.copyfile(part, attempt / part.name)
        if _last_changes(file) == before:
            return _connect(attempt / file.name, "rw")
        shutil.rmtree(attempt)
    return _connect(file, "ro")


def _last_changes(file: Path) -> dict[Path, int]:
    parts = (Path(f"{file}{suffix}") for suffix in ("", "-wal", "-journal"))
    return {part: part.stat().st_mtime_ns for part in parts if part.exists()}


def _connect(file: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.absolute().as_uri()}?mode={mode}", uri=True)
