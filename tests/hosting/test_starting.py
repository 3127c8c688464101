"""What is checked, and saved, before a site starts."""

import sys
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command

from cassino_site import environment as variables
from cassino_site.environment import WrongSetting
from cassino_site.startup import migrate_if_needed, needs_migrating
from tests.hosting.folders import KEY, crash, execute, files_in, query, read_only, username_in
from tests.hosting.servers import CASSINO, UNPRIVILEGED, cassino, environment, run

COUNT_MIGRATIONS = "SELECT count(*) FROM django_migrations"
NEWER = "INSERT INTO django_migrations (app, name, applied) VALUES ('game', '9999_later', '')"


def backups_in(folder):
    return list(folder.glob("before-migrating-*"))


@pytest.mark.parametrize(
    "command",
    [["migrate"], ["createsuperuser", "--noinput", "--username=bo", "--email=b@o.org"]],
    ids=str,
)
def test_a_site_is_backed_up_before_it_is_migrated(old_site, site_in, capsys, command):
    crash(old_site)
    before = query(old_site, COUNT_MIGRATIONS)
    with site_in(old_site):
        call_command("migrate", "--plan")
        assert backups_in(old_site) == []
        call_command(*command, verbosity=0)
        migrate_if_needed()

    (backup,) = backups_in(old_site)
    assert capsys.readouterr().err == f"Backed up to {backup} before migrating.\n"
    assert (query(backup, COUNT_MIGRATIONS), username_in(backup)) == (before, "latest")
    assert files_in(backup)[KEY] == files_in(old_site)[KEY]


def test_a_new_site_has_nothing_to_back_up(site_in, tmp_path):
    with site_in(tmp_path):
        migrate_if_needed()
    assert backups_in(tmp_path) == []


def test_a_migration_that_keeps_failing_keeps_one_backup(old_site, site_in, monkeypatch):
    monkeypatch.setattr("django.db.migrations.Migration.apply", Mock(side_effect=ValueError))
    monkeypatch.setattr(
        "django.db.migrations.executor.MigrationExecutor._create_project_state", Mock()
    )
    for change, kept in [("", 1), ("", 1), ("UPDATE accounts_user SET username = 'bo'", 2)]:
        execute(old_site, change)
        with site_in(old_site), pytest.raises(ValueError):  # noqa: PT011
            migrate_if_needed()
        assert len(backups_in(old_site)) == kept


def test_nothing_is_migrated_if_the_backup_fails(old_site, site_in, monkeypatch):
    monkeypatch.setattr("shutil.copyfile", Mock(side_effect=OSError("No space left")))
    with site_in(old_site):
        with pytest.raises(CommandError, match="No space left"):
            migrate_if_needed()
        assert needs_migrating()


@pytest.mark.parametrize(
    "command", [[CASSINO, "--port=0"], [sys.executable, "-mcassino_site.wsgi"]], ids=["own", "wsgi"]
)
def test_older_code_refuses_a_newer_database(old_site, command):
    execute(old_site, NEWER)
    before = query(old_site, COUNT_MIGRATIONS)
    status, output = run(*command, env=environment(old_site))
    assert (status, "Traceback" in output, query(old_site, COUNT_MIGRATIONS)) == (1, False, before)
    assert "from a newer version" in output
    assert "game.9999_later" in output


@pytest.mark.parametrize("key", [None, b"", b"short", b"\xff" * 60, b"\0" * 60])
def test_a_lost_key_is_never_replaced_unasked(old_site, monkeypatch, key):
    file = old_site / KEY
    file.unlink() if key is None else file.write_bytes(key)
    before = files_in(old_site)
    with pytest.raises(WrongSetting, match=r"is (missing|damaged).*set SECRET_KEY.*openssl"):
        variables.secret_key(file)
    monkeypatch.setenv("SECRET_KEY", given := "0123456789" * 5)
    assert (variables.secret_key(file), files_in(old_site)) == (given, before)


def test_a_site_with_no_key_is_still_backed_up_and_told(old_site, tmp_path):
    (old_site / KEY).unlink()
    status, output = run(CASSINO, "backup", tmp_path / "saved", env=environment(old_site))
    assert (status, "secret-key is missing" in output) == (0, True)
    assert (username_in(tmp_path / "saved"), KEY in files_in(old_site)) == ("ada", False)


def test_a_server_that_starts_a_moment_later_takes_the_first_ones_key(tmp_path, monkeypatch):
    def first_one_starts(folder):
        return bool((folder / KEY).write_text("0123456789" * 5))

    monkeypatch.setattr("cassino_site.data_folder.has_database", first_one_starts)
    assert variables.secret_key(tmp_path / KEY) == "0123456789" * 5


def test_no_key_is_stored_while_postgresql_cannot_say_if_the_site_is_new(tmp_path, monkeypatch):
    psycopg = pytest.importorskip("psycopg")
    monkeypatch.setenv("DATABASE_URL", "postgres://localhost/cassino")
    monkeypatch.setattr(psycopg, "connect", Mock(side_effect=psycopg.OperationalError))
    assert variables.secret_key(tmp_path / KEY)
    assert files_in(tmp_path) == {}


def test_a_read_only_folder_is_refused_in_a_sentence(old_site):
    with read_only(old_site):
        status, output = run(*UNPRIVILEGED, CASSINO, "--port=0", env=environment(old_site))
    assert (status, output.count("\n")) == (1, 1)
    assert "CASSINO_DATA_DIR must be a folder that can be written" in output


def test_another_users_lock_file_is_used_or_named(old_site):
    lock, env = old_site / "startup.lock", environment(old_site)
    cassino("migrate", env=env)
    lock.chmod(0o444)
    assert run(*UNPRIVILEGED, CASSINO, "migrate", "--verbosity=0", env=env) == (0, "")
    lock.chmod(0)
    outcome = run(*UNPRIVILEGED, CASSINO, "migrate", env=env)
    assert outcome == (1, f"{lock} can't be used: Permission denied. Check who owns it.\n")
