"""Real `cassino` processes on loopback, and a guest who plays through them."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

CHECKOUT = Path(__file__).parents[2]
CASSINO = Path(sys.executable).with_name("cassino")

# Root obeys the modes of files only without these powers.
UNPRIVILEGED = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []


def environment(folder, **variables):
    return {"PATH": os.environ["PATH"], "CASSINO_DATA_DIR": str(folder), **variables}


def run(*command, env, cwd="/"):
    done = subprocess.run(command, env=env, cwd=cwd, capture_output=True, text=True, timeout=600)
    return done.returncode, done.stdout + done.stderr


def cassino(*arguments, env):
    status, output = run(CASSINO, *arguments, env=env)
    assert status == 0, output
    return output


def _as_from_a_terminal():
    """Tests that run in the background would hand down that these are ignored."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


@contextmanager
def started(*command, env, cwd="/", options=("--port=0", "--workers=1")):
    """In a process group of its own, as a shell would start it."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [*command, *options],
        preexec_fn=_as_from_a_terminal,
        env=env,
        cwd=cwd,
        text=True,
        process_group=0,
        **pipes,
    ) as server:
        try:
            addresses = (re.search(r"http://[^/]+", line) for line in server.stdout)
            site = next(filter(None, addresses))[0]
            assert Guest().get(site + "/healthz") == "ok\n"
            yield server, site
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


@contextmanager
def serving(*environments, command=CASSINO):
    """Start a server for each environment, all at once, and give their addresses."""
    arguments = [command, "--port=0", "--workers=1"]
    servers = [
        subprocess.Popen(arguments, env=env, cwd="/", stdout=subprocess.PIPE, text=True)
        for env in environments
    ]
    try:
        yield [re.search(r"http://[^/]+", server.stdout.readline())[0] for server in servers]
    finally:
        for server in servers:
            server.terminate()
        for server in servers:
            server.communicate(timeout=30)
    assert {server.returncode for server in servers} == {0}


class Guest:
    def __init__(self, *handlers):
        self.cookies = CookieJar()
        self.browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies), *handlers)

    def get(self, url, body=None):
        with self.browser.open(url, body, timeout=60) as response:
            self.path, self.page = urlsplit(response.url).path, response.read().decode()
        return self.page

    def field(self, name):
        return re.search(f'name="{name}" value="([^"]*)"', self.page)[1]

    def post(self, url, **fields):
        fields["csrfmiddlewaretoken"] = self.field("csrfmiddlewaretoken")
        self.get(url, urlencode(fields).encode())

    def play(self, *sites):
        """Start a match and make two moves a side, sending each request to the next site."""
        self.get(sites[-1])
        self.post(sites[-1] + "/", ticket=self.field("ticket"))
        match = self.path
        for ply in range(4):
            url = sites[ply % len(sites)] + match
            if 'data-phase="your-turn"' in self.page:
                self.post(url + "move/", ply=ply, action="trail", card=self.field("card"))
            else:
                self.post(url + "continue/", ply=ply)
            assert f'data-ply="{ply + 1}"' in self.page
