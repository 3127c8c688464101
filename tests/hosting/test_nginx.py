"""The configuration in docs/hosting.md, and the usual slips in it, under a real nginx."""

import re
import shutil
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import HTTPSHandler

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import browser_type_launch_args  # noqa: F401
from tests.hosting.servers import CHECKOUT, Guest, environment, serving

pytestmark = pytest.mark.deploy

NGINX = shutil.which("nginx") or "/usr/sbin/nginx"
DOCUMENTED = re.search(r"```nginx\n(.*?)```", (CHECKOUT / "docs/hosting.md").read_text(), re.S)[1]
HTTPS = {"CASSINO_PROXIES": "1", "CASSINO_HTTPS": "true"}
# As a proxy in another container would be: not at 127.0.0.1.
FROM_ELSEWHERE = ("gzip on;", "gzip on; proxy_bind 127.0.0.2;")
UNDER_CARDS = ("location / ", "location /cards/ ")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    certificate = (
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
        " -subj /CN=cassino -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(certificate.split(), cwd=folder, check=True, capture_output=True)
    return folder


@contextmanager
def behind_nginx(folder, *changes, **variables):
    with serving(environment(folder / "data", **variables)) as (site,):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        configuration = DOCUMENTED
        for old, new in (
            ("127.0.0.1:8000", site.removeprefix("http://")),
            ("listen 443", f"listen 127.0.0.1:{port}"),
            ("/etc/ssl/cassino", str(folder)),
            *changes,
        ):
            assert old in configuration
            configuration = configuration.replace(old, new)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}"
            f"http {{ access_log off; {scratch} {configuration} }}"
        )
        command = [NGINX, "-e", "stderr", "-p", folder, "-c", "nginx.conf"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as nginx:
            try:
                # It says this once it is listening.
                assert any("event method" in line for line in nginx.stderr)
                yield f"https://127.0.0.1:{port}"
            finally:
                nginx.terminate()


def guest_at(origin, folder):
    guest = Guest(HTTPSHandler(context=ssl.create_default_context(cafile=folder / "fullchain.pem")))
    guest.browser.addheaders = [("Origin", origin)]
    return guest


@pytest.mark.parametrize(
    ("sub_path", "changes"),
    [
        ("", [FROM_ELSEWHERE]),
        ("/cards", [UNDER_CARDS]),
        ("/cards", [UNDER_CARDS, ("http://cassino;", "http://cassino/;")]),
    ],
    ids=["root", "sub-path", "stripped sub-path"],
)
def test_a_poll_is_held_until_a_move_is_made(folder, sub_path, changes):
    with behind_nginx(folder, *changes, **HTTPS, SCRIPT_NAME=sub_path) as origin:
        guest = guest_at(origin, folder)
        guest.get(f"{origin}{sub_path}/")
        guest.post(f"{origin}{sub_path}/", ticket=guest.field("ticket"))
        match, page = origin + guest.path, guest.page
        version = int(re.search(r'data-version="(\d+)"', page)[1])
        assert {(cookie.path, cookie.secure) for cookie in guest.cookies} == {
            (sub_path or "/", True)
        }

        with ThreadPoolExecutor(1) as pool:
            poll = pool.submit(
                guest.browser.open, f"{match}poll/?version={version}&wait=1", None, 60
            )
            assert wait([poll], timeout=1).not_done
            if 'data-phase="your-turn"' in page:
                guest.post(match + "move/", ply=0, action="trail", card=guest.field("card"))
            else:
                guest.post(match + "continue/", ply=0)
            assert 'data-ply="1"' in poll.result().read().decode()

        links = set(re.findall(r'(?:href|src|action|hx-get|hx-post|data-poll)="(/[^"]*)"', page))
        assert all(link.startswith(f"{sub_path}/") for link in links)
        files = [link for link in links if re.search(r"\.(css|js|png|webmanifest)$", link)]
        assert len(files) > 5
        assert all(guest.browser.open(origin + link).read() for link in files)


@pytest.mark.parametrize(
    ("change", "variables", "mistaken"),
    [
        (FROM_ELSEWHERE, {}, r"http://[\w.]+:\d+"),
        (("$http_host", "$host"), {"CASSINO_PROXIES": "1"}, r"https://[\w.]+"),
        (("proxy_set_header Host $http_host;", ""), {"ALLOWED_HOSTS": "cassino"}, r"\w+://cassino"),
    ],
)
def test_a_slip_shows_in_the_address_that_the_site_takes_for_its_own(
    folder, change, variables, mistaken
):
    with behind_nginx(folder, change, **variables) as origin:
        guest = guest_at(origin, folder)
        guest.get(origin)
        with pytest.raises(HTTPError) as refusal:
            guest.post(origin, ticket=guest.field("ticket"))
        assert re.search(f"came from {mistaken}, which", refusal.value.read().decode())


def test_a_browser_plays_under_a_sub_path_with_no_referrer(folder, browser):
    no_referrer = ("gzip on;", "gzip on; add_header Referrer-Policy no-referrer always;")
    variables = HTTPS | {"SCRIPT_NAME": "/cards", "CASSINO_COOKIE_PREFIX": "c_"}
    with (
        behind_nginx(folder, UNDER_CARDS, no_referrer, **variables) as origin,
        browser.new_context(ignore_https_errors=True, reduced_motion="reduce") as context,
    ):
        page, statuses = context.new_page(), {}
        page.on("response", lambda response: statuses.update({response.url: response.status}))
        page.goto(f"{origin}/cards/")
        page.get_by_role("button", name="Play", exact=True).click()
        page.locator('[data-phase="your-turn"] label:has([name=card])').first.click()
        page.locator('[data-offer^="trail"]').first.click()
        expect(page.locator("[data-phase]")).to_have_attribute("data-ply", re.compile("[23]"))

        assert {url: status for url, status in statuses.items() if status >= 400} == {}
        names = ("c_csrftoken", "c_guest", "c_last_play", "c_lessons", "c_time_zone")
        paths = {cookie["name"]: cookie["path"] for cookie in context.cookies()}
        assert paths == dict.fromkeys(names, "/cards")
