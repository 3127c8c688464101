"""The data folder's locks, and the last step of a restore, which any process can finish."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from itertools import count
from pathlib import Path

DATABASE, KEY = "cassino.sqlite3", "secret-key"
# SQLite applies these to whatever file has the database's name.
JOURNALS = [f"{DATABASE}-{kind}" for kind in ("shm", "wal", "journal")]
# A restore counts as made once this folder exists. It holds the files to put in, each as NAME.new.
RESTORING = "restoring"


def has_database(folder: Path) -> bool:
    return (folder / DATABASE).is_file() and (folder / DATABASE).stat().st_size > 0


def use(folder: Path) -> None:
    """Waits for a restore, and keeps another off while this process or a worker of its lives."""
    fcntl.flock(_handle(folder), fcntl.LOCK_SH)
    if (folder / RESTORING).exists():
        with startup_lock(folder):
            if (folder / RESTORING).exists():
                finish_restoring(folder)


def use_alone(folder: Path) -> None:
    """Raises `BlockingIOError` if another process is using the folder or its database."""
    fcntl.flock(_handle(folder), fcntl.LOCK_EX | fcntl.LOCK_NB)
    # Other programs hold only SQLite's own lock.
    if os.access(folder / DATABASE, os.R_OK | os.W_OK):
        with (folder / DATABASE).open("r+b") as database:
            fcntl.lockf(database, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def startup_lock(folder: Path) -> Iterator[None]:
    # Opened only to read, since another user may have made it.
    with os.fdopen(os.open(folder / "startup.lock", os.O_RDONLY | os.O_CREAT, 0o644)) as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def finish_restoring(folder: Path) -> Path:
    """Swaps the files, and returns where the old ones are. It may be cut short and run again."""
    staged = folder / RESTORING
    for name, companions in ((DATABASE, JOURNALS), (KEY, [])):
        if (new := staged / f"{name}.new").exists():
            for old in (name, *companions):
                if (folder / old).exists():
                    (folder / old).rename(staged / old)
            sync(staged, folder)
            new.rename(folder / name)
    kept = staged.rename(dated(folder, "before-restoring"))
    sync(kept, folder)
    return kept


def dated(folder: Path, label: str) -> Path:
    """A path in the folder that is not yet taken."""
    name = f"{label}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}"
    paths = (folder / (f"{name}-{number}" if number > 1 else name) for number in count(1))
    return next(path for path in paths if not path.exists())


def sync(*paths: Path) -> None:
    for path in paths:
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@cache
def _handle(folder: Path) -> int:
    """The folder itself is locked, as it may be read-only. `serve` hands this on to gunicorn."""
    handle = os.open(folder, os.O_RDONLY)
    os.set_inheritable(handle, True)
    return handle
