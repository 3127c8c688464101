from contextlib import contextmanager

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError, call_command
from django.db import connections
from django.db.backends.sqlite3.base import DatabaseWrapper

from accounts.models import User
from game.models import Match, Status
from tests.pages import play_with_forms, visit
from tests.users import sign_in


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


def test_the_first_versions_database_migrates_and_plays_on(old_site, site_in, client):
    with site_in(old_site):
        call_command("migrate", verbosity=0)
        sign_in(client)
        (before,) = visit(client, "/accounts/profile/").values("data-balance")
        live = Match.objects.get(status=Status.LIVE)
        play_with_forms(client, visit(client, live), live)

        assert User.objects.get().balance > int(before) > 0
        call_command("verify", verbosity=0)


def test_a_backup_restores_the_site_and_its_key(old_site, site_in, client, settings, tmp_path):
    backup = tmp_path / "backup"
    with site_in(old_site):
        call_command("migrate", verbosity=0)
        call_command("backup", backup)
        with pytest.raises(CommandError, match="File exists"):
            call_command("backup", backup)
        Match.objects.all().delete()

    assert (backup / "secret-key").read_text() == settings.SECRET_KEY
    with site_in(backup):
        sign_in(client)
        assert visit(client, Match.objects.get(status=Status.LIVE)).phase == "your-turn"
        call_command("verify", verbosity=0)
