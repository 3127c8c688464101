import sqlite3
from contextlib import closing
from pathlib import Path

import pytest


@pytest.fixture
def old_site(tmp_path):
    """A data folder that holds a database written by version 0.1."""
    folder = tmp_path / "old"
    folder.mkdir()
    with closing(sqlite3.connect(folder / "cassino.sqlite3")) as database:
        database.executescript(Path(__file__).with_name("site-0.1.sql").read_text())
    return folder
