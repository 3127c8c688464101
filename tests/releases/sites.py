"""Databases that released versions wrote, as fixtures."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.test import Client

from tests.audits import verify


def restored(dump, folder):
    folder.mkdir()
    (folder / "secret-key").write_text(f"the key of {dump} " * 3)
    with closing(sqlite3.connect(folder / "cassino.sqlite3")) as database:
        database.executescript(Path(__file__).with_name(dump).read_text())
    return folder


@contextmanager
def migrated(dump, site_in, tmp_path):
    """Whatever a test does there, the site must verify afterwards."""
    with site_in(restored(dump, tmp_path / "old")):
        call_command("migrate", verbosity=0)
        yield
        verify()


def browser_of_bea():
    """The guest in these databases."""
    browser = Client()
    browser.cookies["guest"] = "a" * 64
    return browser


@pytest.fixture
def old_site(tmp_path):
    """A data folder that holds a database written by version 0.1."""
    return restored("site-0.1.sql", tmp_path / "old")


@pytest.fixture
def site_in(settings, django_db_blocker):
    """Swaps the tests' own database for the one in a data folder."""
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]

    @contextmanager
    def site_in(folder):
        usual = connections["default"]
        file = {"NAME": folder / "cassino.sqlite3", "CONN_MAX_AGE": None}
        options = usual.settings_dict | settings.SQLITE_DATABASE | file
        connections["default"] = DatabaseWrapper(options)
        ContentType.objects.clear_cache()
        try:
            with django_db_blocker.unblock():
                yield
        finally:
            connections["default"].close()
            connections["default"] = usual
            ContentType.objects.clear_cache()

    return site_in
