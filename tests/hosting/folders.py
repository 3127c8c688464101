"""Data folders, as use and accidents leave them."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

DATABASE, KEY = "cassino.sqlite3", "secret-key"
WAL, SHM = f"{DATABASE}-wal", f"{DATABASE}-shm"
CRASH = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.executescript("PRAGMA journal_mode=WAL; UPDATE accounts_user SET username = 'latest'")
os._exit(0)
"""


def query(folder, sql):
    """Asks the database file alone, as if it had been carried off without its -wal."""
    with TemporaryDirectory() as elsewhere:
        copy = shutil.copy(folder / DATABASE, elsewhere)
        with closing(sqlite3.connect(copy)) as database:
            return database.execute(sql).fetchone()[0]


def matches_in(folder):
    return query(folder, "SELECT count(*) FROM game_match")


def username_in(folder):
    return query(folder, "SELECT username FROM accounts_user")


def execute(folder, sql):
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        database.executescript(sql)


def crash(folder):
    """Leaves the user's new name, "latest", in the -wal only."""
    subprocess.check_call([sys.executable, "-c", CRASH, folder / DATABASE])
    assert username_in(folder) == "ada"


def damage(folder, name):
    """Overwrites the first page of a table or an index."""
    page = query(folder, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    size = query(folder, "PRAGMA page_size")
    with (folder / DATABASE).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def files_in(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in Path(folder).iterdir()}


@contextmanager
def read_only(folder):
    for path in (folder, *folder.iterdir()):
        path.chmod(0o500 if path.is_dir() else 0o400)
    try:
        yield
    finally:
        folder.chmod(0o700)
