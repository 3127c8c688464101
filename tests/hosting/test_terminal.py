"""`cassino` as a person starts and stops it."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from tests.hosting.servers import CASSINO, CHECKOUT, Guest, environment

pytestmark = pytest.mark.deploy


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    return environment(tmp_path_factory.mktemp("data"))


@contextmanager
def started(*command, env, cwd="/"):
    """In a process group of its own, as a shell would start it."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    arguments = [*command, "--port=0", "--workers=1"]
    with subprocess.Popen(
        arguments, env=env, cwd=cwd, text=True, process_group=0, **pipes
    ) as server:
        try:
            site = re.search(r"http://[^/]+", server.stdout.readline())[0]
            assert Guest().get(site + "/healthz") == "ok\n"
            yield server, site
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


def test_closing_the_terminal_stops_the_server_quietly(env):
    with started(CASSINO, env=env) as (server, _):
        os.killpg(server.pid, signal.SIGHUP)
        _, log = server.communicate(timeout=30)
    assert server.returncode == 0
    assert "error" not in log.lower()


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
