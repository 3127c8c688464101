import errno
from pathlib import Path
from unittest.mock import Mock

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import connection
from django.urls import resolve

from cassino_site.backups import last_backup
from cassino_site.server.front import _is_slow
from tests.admin.staff import staff_with, url
from tests.hosting.servers import CASSINO, environment, run
from tests.pages import Page, visit
from tests.users import PASSWORD, make_user, signed_in

# Another connection makes the copy, and sees only what is committed.
pytestmark = pytest.mark.django_db(transaction=True)
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite is downloaded.")

BACKUP = url("backup")


@pytest.fixture(autouse=True)
def _never_backed_up(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@on_sqlite
def test_a_download_is_logged_and_restores_as_a_site(root, completed, settings, tmp_path, caplog):
    folder = Path(connection.settings_dict["NAME"]).parent
    before = set(folder.iterdir())
    response = root.post(BACKUP, {"password": PASSWORD})
    assert response["Content-Disposition"].startswith('attachment; filename="cassino-')
    assert "no-store" in response["Cache-Control"]
    (file := tmp_path / "cassino (1).sqlite3").write_bytes(response.getvalue())
    assert set(folder.iterdir()) == before

    entry = LogEntry.objects.get()
    assert "downloaded a backup" in caplog.text
    assert "Downloaded a backup" in visit(root, url("accounts_user_history", entry.user_id)).text
    assert "backup" not in visit(root, "/admin/").values("data-notice")

    env = environment(tmp_path / "another site", SECRET_KEY=settings.SECRET_KEY)
    status, said = run(CASSINO, "restore", file, env=env)
    assert (status, "Use its site's secret-key" in said) == (0, True)
    (tmp_path / "another site" / "secret-key").write_text(settings.SECRET_KEY)
    assert "keeps its own secret-key" in run(CASSINO, "restore", file, env=env)[1]
    script = "print(Match.objects.get().id, LedgerLine.objects.get().user)"
    assert run(CASSINO, "shell", "-v0", "-c", script, env=env) == (0, f"{completed.id} ada\n")


@on_sqlite
def test_it_takes_the_password_and_guesses_are_limited(root, tmp_path):
    assert "Your password" in visit(root, f"{BACKUP}?password={PASSWORD}").text
    for _ in range(5):
        assert "That is not your password" in root.post(BACKUP, {"password": "?"}).text
    assert "Too many" in root.post(BACKUP, {"password": PASSWORD}).text
    assert not LogEntry.objects.exists()
    assert last_backup(tmp_path) is None


def test_no_permission_stands_in_for_a_superuser(client):
    staff = make_user("clerk", is_staff=True)
    staff.user_permissions.set(Permission.objects.all())
    for refused in (signed_in(staff), staff_with()):
        assert refused.get(BACKUP).status_code == 403
        assert refused.post(BACKUP, {"password": PASSWORD}).status_code == 403
    for stranger in (client, signed_in(make_user())):
        assert stranger.post(BACKUP, {"password": PASSWORD}).url.startswith(url("login"))


@on_sqlite
def test_a_full_disk_is_named_and_counts_as_no_backup(root, tmp_path, monkeypatch):
    full = OSError(errno.ENOSPC, "No space left on device")
    monkeypatch.setattr("cassino_site.backups.sync", Mock(side_effect=full))
    assert "No space left" in Page(root.post(BACKUP, {"password": PASSWORD})).text
    assert not LogEntry.objects.exists()
    assert last_backup(tmp_path) is None


@on_sqlite
def test_a_large_database_is_left_to_the_command(root, monkeypatch):
    monkeypatch.setattr("cassino_site.admin.download.MOST_BYTES", 1000)
    assert "cassino backup FOLDER" in root.post(BACKUP, {"password": PASSWORD}).text


def test_postgresql_has_no_download(root, monkeypatch):
    monkeypatch.setattr("cassino_site.admin.download.connection", Mock(vendor="postgresql"))
    assert root.post(BACKUP, {"password": PASSWORD}).status_code == 404


def test_it_takes_no_thread_from_play():
    assert _is_slow(resolve(BACKUP))
