import shutil

import pytest
from django.core.management import CommandError

from cassino_site import backups
from cassino_site.backups import back_up, back_up_before_migrating, last_backup
from tests.hosting.folders import (
    DATABASE,
    KEY,
    SHM,
    crash,
    damage,
    execute,
    files_in,
    read_only,
    username_in,
)
from tests.hosting.servers import CASSINO, UNPRIVILEGED, environment, run


def test_a_backup_is_one_whole_file_and_the_key_in_a_new_folder(old_site, tmp_path):
    crash(old_site)
    backup = tmp_path / "a #1? folder"
    back_up(old_site, backup)
    assert set(files_in(backup)) == {DATABASE, KEY}
    assert (username_in(backup), files_in(backup)[KEY]) == ("latest", files_in(old_site)[KEY])
    assert backup.stat().st_mode & 0o077 == 0
    with pytest.raises(CommandError, match="File exists"):
        back_up(old_site, backup)


@pytest.mark.parametrize("left", ["nothing", "wal", "wal and shm"])
def test_a_read_only_folder_is_backed_up_with_every_row(old_site, tmp_path, left):
    crash(old_site)
    if left == "nothing":
        execute(old_site, "PRAGMA wal_checkpoint")
    elif left == "wal":
        (old_site / SHM).unlink()
    before, backup = files_in(old_site), tmp_path / "backup"
    with read_only(old_site):
        outcome = run(*UNPRIVILEGED, CASSINO, "backup", backup, env=environment(old_site))
    assert outcome == (0, f"Backed up to {backup}.\n")
    assert (username_in(backup), files_in(old_site)) == ("latest", before)


def test_only_the_hosts_own_backup_is_noted_for_the_admin(old_site, tmp_path):
    back_up_before_migrating(old_site)
    assert last_backup(old_site) is None
    assert run(CASSINO, "backup", tmp_path / "backup", env=environment(old_site))[0] == 0
    assert last_backup(old_site) is not None


def test_a_site_that_starts_during_the_copy_is_copied_again(old_site, tmp_path, monkeypatch):
    copy = shutil.copyfile

    def copy_and_start(source, target):
        copy(source, target)
        if source.name == DATABASE:
            crash(old_site)

    monkeypatch.setattr(backups.shutil, "copyfile", copy_and_start)
    monkeypatch.setattr(shutil, "copy", lambda file, to: copy(file, f"{to}/{DATABASE}"))
    back_up(old_site, tmp_path / "backup")
    assert username_in(tmp_path / "backup") == "latest"


def test_a_linked_database_keeps_its_wal(old_site, tmp_path):
    crash(old_site)
    (tmp_path / DATABASE).symlink_to(old_site / DATABASE)
    back_up(tmp_path, tmp_path / "backup")
    assert username_in(tmp_path / "backup") == "latest"


def test_a_failure_leaves_nothing_that_could_pass_for_a_backup(old_site, tmp_path):
    damage(old_site, "game_match")
    with pytest.raises(CommandError, match="malformed"):
        back_up(old_site, tmp_path / "backup")
    with pytest.raises(CommandError, match="There is no site"):
        back_up(tmp_path, tmp_path / "backup")
    assert not (tmp_path / "backup").exists()
