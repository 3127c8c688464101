import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from cassino_site import backups, data_folder
from cassino_site.startup import unknown_migrations
from game.models import Match, Status
from tests.audits import verify
from tests.hosting.folders import (
    DATABASE,
    KEY,
    WAL,
    crash,
    damage,
    execute,
    files_in,
    username_in,
)
from tests.hosting.servers import cassino, environment
from tests.pages import visit
from tests.users import sign_in

LATER_KEY = "a key that came later " * 3
NEWER = "INSERT INTO django_migrations (app, name, applied) VALUES ('game', '9999_later', '')"
# Every page then reads well, but the index leads to the wrong rows.
WRONG_INDEX = """
CREATE INDEX wrong ON game_move (id); PRAGMA writable_schema=ON;
UPDATE sqlite_master SET sql = 'CREATE INDEX wrong ON game_move (ply)' WHERE name = 'wrong'
"""


@pytest.fixture
def backup(old_site, tmp_path):
    """After it was made, the site got another key, played on and crashed."""
    backups.back_up(old_site, tmp_path / "backup")
    (old_site / KEY).write_text(LATER_KEY)
    crash(old_site)
    return tmp_path / "backup"


def restore(site, folder):
    return backups.restore(site, folder, unknown_among=unknown_migrations)


def contents(folder):
    return username_in(folder), (folder / KEY).read_text()


def test_a_crashed_site_is_restored_and_plays_on(old_site, backup, site_in, client):
    saved = files_in(backup)
    restore(old_site, backup)
    assert (contents(old_site), files_in(backup)) == (contents(backup), saved)
    with site_in(old_site):
        call_command("migrate", verbosity=0)
        sign_in(client)
        assert visit(client, Match.objects.get(status=Status.LIVE)).phase == "your-turn"
        verify()


def test_what_was_replaced_is_kept_as_it_was_and_can_come_back(old_site, backup):
    before = files_in(old_site)
    kept = restore(old_site, backup)
    assert files_in(kept) == before
    assert contents(restore(old_site, kept)) == contents(backup)
    assert contents(old_site) == ("latest", LATER_KEY)


@pytest.mark.parametrize("fault", [b"", b"\xff" * 5000, None], ids=["empty", "noise", "missing"])
def test_the_command_needs_no_sound_database_or_key(old_site, backup, fault):
    for name in (DATABASE, KEY):
        (old_site / name).unlink() if fault is None else (old_site / name).write_bytes(fault)
    before = files_in(old_site)
    output = cassino("restore", backup, env=environment(old_site))

    (kept,) = old_site.glob("before-restoring-*")
    assert str(kept) in output
    assert set(files_in(old_site)) == {DATABASE, KEY, kept.name}
    assert contents(old_site) == contents(backup)
    assert all(files_in(kept).get(name) == before.get(name) for name in (DATABASE, WAL, KEY))


def test_a_new_folder_has_nothing_to_keep(backup, tmp_path):
    (tmp_path / "new").mkdir()
    assert restore(tmp_path / "new", backup) is None
    assert set(files_in(tmp_path / "new")) == {DATABASE, KEY}


def test_a_backup_with_no_key_leaves_the_sites_own(old_site, backup):
    (backup / KEY).unlink()
    restore(old_site, backup)
    assert contents(old_site) == ("ada", LATER_KEY)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (shutil.rmtree, "no file or folder called"),
        (lambda folder: os.truncate(folder / DATABASE, 0), "is not a backup"),
        (lambda folder: os.truncate(folder / DATABASE, 50_000), "malformed"),
        (lambda folder: damage(folder, "game_move"), "malformed"),
        (lambda folder: execute(folder, "DROP TABLE game_match"), "no such table"),
        (lambda folder: execute(folder, WRONG_INDEX), "is damaged"),
        (lambda folder: execute(folder, NEWER), "from a newer version"),
        (lambda folder: (folder / KEY).write_bytes(b"\xff" * 60), "secret-key is damaged"),
    ],
)
def test_a_bad_backup_changes_nothing(old_site, backup, spoil, reason):
    spoil(backup)
    before = files_in(old_site)
    with pytest.raises(CommandError, match=reason):
        restore(old_site, backup)
    assert files_in(old_site) == before


@pytest.mark.parametrize(
    "opening",
    [
        "import cassino_site.settings",
        f"import sqlite3; d = sqlite3.connect('{DATABASE}'); d.execute('SELECT 1 FROM game_match')",
    ],
    ids=["cassino", "another program"],
)
def test_a_folder_in_use_is_left_alone(old_site, backup, opening):
    command = [sys.executable, "-uc", f"{opening}; print(); input()"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=environment(old_site), cwd=old_site, **pipes) as user:
        user.stdout.readline()
        with pytest.raises(CommandError, match="is in use"):
            restore(old_site, backup)
        user.communicate(b"\n")
    restore(old_site, backup)


class Killed(BaseException):
    pass


def test_an_interrupted_restore_leaves_the_old_site_or_the_new(old_site, backup, monkeypatch):
    rename, outcomes, old = Path.rename, [], ("latest", LATER_KEY)
    for allowed in count():
        site = shutil.copytree(old_site, old_site.with_name(f"site{allowed}"))

        def rename_or_die(path, target, steps=iter(range(allowed))):  # noqa: B008
            if next(steps, None) is None:
                raise Killed
            return rename(path, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "rename", rename_or_die)
            try:
                restore(site, backup)
                break
            except Killed:
                pass
        data_folder.use(site)
        for folder in (site, *site.glob("before-restoring-*")):
            backups.checkpoint(folder)
        outcomes.append([contents(each) for each in (site, *site.glob("before-restoring-*"))])
    assert {tuple(each) for each in outcomes} == {(old,), (contents(backup), old)}


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a file away.")
def test_root_restores_for_the_sites_own_user(old_site, backup):
    os.chown(old_site / DATABASE, 4321, 4321)
    kept = restore(old_site, backup)
    assert {path.stat().st_uid for path in (old_site / DATABASE, old_site / KEY, kept)} == {4321}
