"""`cassino` as a person starts and stops it."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.hosting.folders import matches_in
from tests.hosting.servers import CASSINO, CHECKOUT, Guest, cassino, environment, run, started

pytestmark = pytest.mark.deploy


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    return environment(tmp_path_factory.mktemp("data"))


def test_closing_the_terminal_stops_the_server_quietly(env):
    with started(CASSINO, env=env) as (server, _):
        os.killpg(server.pid, signal.SIGHUP)
        _, log = server.communicate(timeout=30)
    assert server.returncode == 0
    assert "error" not in log.lower()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
@pytest.mark.parametrize("command", [("serve", "--port=0", "--workers=2"), ("runserver", "0")])
def test_a_clean_stop_leaves_one_whole_file(env, command, stop):
    cassino("migrate", env=env)
    folder, debug = Path(env["CASSINO_DATA_DIR"]), {"DEBUG": "true", "PYTHONUNBUFFERED": "1"}
    before = matches_in(folder)
    with started(CASSINO, env=env | debug, options=command) as (server, site):
        # A browser keeps its connection, and with it a thread's connection to the database.
        tab = HTTPConnection(site.removeprefix("http://"))
        with closing(tab):
            tab.request("GET", "/healthz")
            tab.getresponse().read()
            Guest().play(site)
            os.killpg(server.pid, stop)
            server.communicate(timeout=30)
    assert [file.name for file in folder.glob("cassino.*")] == ["cassino.sqlite3"]
    assert matches_in(folder) == before + 1


@pytest.mark.parametrize("command", [("serve", "--port=0", "--workers=1"), ("runserver", "0")])
def test_a_restore_waits_for_the_last_process_of_the_site_to_end(env, command, tmp_path):
    cassino("migrate", env=env)
    cassino("backup", tmp_path / "backup", env=env)
    folder, debug = Path(env["CASSINO_DATA_DIR"]), {"DEBUG": "true", "PYTHONUNBUFFERED": "1"}
    with started(CASSINO, env=env | debug, options=command) as (server, site):
        Guest().play(site)
        assert "is in use" in run(CASSINO, "restore", tmp_path / "backup", env=env)[1]
        # Stopped, the worker can't notice that its master has gone. Without another child of
        # ours, its group would be an orphan, which the kernel wakes.
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE, process_group=server.pid) as other:
            os.killpg(server.pid, signal.SIGSTOP)
            server.kill()
            server.wait()
            outcome = run(CASSINO, "restore", tmp_path / "backup", env=env)
            other.kill()
        assert "is in use" in outcome[1]
    cassino("restore", tmp_path / "backup", env=env)
    assert matches_in(folder) == matches_in(tmp_path / "backup")


def test_nohup_keeps_it_running(env):
    with started("nohup", CASSINO, env=env) as (server, site):
        os.killpg(server.pid, signal.SIGHUP)
        Guest().play(site)
        server.terminate()
        _, log = server.communicate(timeout=30)
    assert log.count("Booting worker") == 1


def test_nothing_in_the_current_folder_is_run(env, tmp_path):
    for name in ("game.py", "gunicorn.py", "gunicorn.conf.py", "uvicorn.py"):
        (tmp_path / name).write_text("open('ran', 'w').close()")
    with started(CASSINO, env=env, cwd=tmp_path):
        assert not (tmp_path / "ran").exists()


def test_a_checkout_that_is_not_installed_serves_its_own_code(env, tmp_path):
    for name in ("accounts", "cassino_site", "game", "static", "templates"):
        shutil.copytree(CHECKOUT / name, tmp_path / name)
    shutil.copy(CHECKOUT / "manage.py", tmp_path)
    (tmp_path / "templates/accounts/privacy.html").write_text("The copy")
    with started(sys.executable, "manage.py", "serve", env=env, cwd=tmp_path) as (_, site):
        assert Guest().get(site + "/privacy/") == "The copy"
