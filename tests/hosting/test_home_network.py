import os
import socket
from io import StringIO
from unittest.mock import Mock

import pytest
from django.core.management import call_command

from cassino_site import network
from cassino_site.management.commands import serve
from game.templatetags.matches import is_loopback
from tests.pages import visit
from tests.users import make_user

pytestmark = pytest.mark.django_db


@pytest.fixture
def start(configure, monkeypatch, settings):
    """Runs `serve --host 0.0.0.0` on a computer called Den, without listening. Gives its output."""

    def start(allowed_hosts=""):
        monkeypatch.setattr(socket, "gethostname", lambda: "Den")
        monkeypatch.setattr(network, "own_addresses", lambda: {"192.168.1.5": "wlan0"})
        listener = Mock(getsockname=lambda: ("0.0.0.0", 8000))
        listener.__enter__, listener.__exit__ = lambda _: listener, lambda *_: None
        monkeypatch.setattr(serve, "_listen", lambda *_: listener)
        for name in ("prepare", "signal", "_become_gunicorn"):
            monkeypatch.setattr(serve, name, Mock())
        output = StringIO()
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", {"ALLOWED_HOSTS": allowed_hosts})
            call_command("serve", host="0.0.0.0", stdout=output)
            variables = os.environ
        configure(**variables)
        return output.getvalue()

    return start


def status_at(client, host):
    return client.get("/", headers={"Host": f"{host}:8000"}).status_code


def test_any_address_and_the_computers_own_name_are_answered(start, client):
    assert "Share http://192.168.1.5:8000/ with others on your network (wlan0)." in start()
    for host in ("192.168.1.5", "10.0.0.7", "[fd00::5]", "den", "DEN.local", "localhost"):
        assert status_at(client, host) == 200, host
    for host in ("example.org", "den.example.org", "192.168.1.5.example.org", "attic.local", "a b"):
        assert status_at(client, host) == 400, host
    assert "ALLOWED_HOSTS" in client.get("/", headers={"Host": "example.org"}).text


def test_allowed_hosts_still_decides(start, client):
    assert "192.168.1.5" not in start("cards.example.org")
    assert status_at(client, "cards.example.org") == 200
    assert status_at(client, "192.168.1.5") == status_at(client, "den") == 400


def test_a_reset_link_leads_only_to_the_computers_own_address(start, client, mailoutbox):
    start()
    form = {"email": make_user(email="ada@example.org").email}

    refusal = client.post("/accounts/password/reset/", form, headers={"Host": "192.168.1.66"})
    assert "No link can be mailed from this address" in refusal.text
    assert mailoutbox == []

    client.post("/accounts/password/reset/", form, headers={"Host": "192.168.1.5:8000"})
    assert "http://192.168.1.5:8000/accounts/password/reset/key/" in mailoutbox[0].body


def test_only_addresses_that_others_could_reach_are_given(monkeypatch):
    ipv4, ipv6 = socket.AF_INET, socket.AF_INET6
    interfaces = {
        "lo": [Mock(family=ipv4, address="127.0.0.1")],
        "docker0": [Mock(family=ipv4, address="172.17.0.1")],
        "wlan0": [Mock(family=ipv4, address="192.168.1.5"), Mock(family=ipv6, address="fe80::1")],
    }
    stats = {name: Mock(isup=name != "docker0") for name in interfaces}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: interfaces)
    monkeypatch.setattr("psutil.net_if_stats", lambda: stats)
    assert network.own_addresses() == {"192.168.1.5": "wlan0"}


@pytest.mark.parametrize(("host", "warns"), [("127.0.0.1:8000", True), ("192.168.1.5", False)])
def test_an_invitation_warns_if_nobody_else_can_open_it(client, settings, host, warns):
    settings.ALLOWED_HOSTS = ["*"]
    lobby = visit(client, "/new/?friend").press(client, "Start match", seat_1="open", name="Ann")
    address = lobby.values("data-link")[0].removesuffix("join/")
    page = client.get(address, headers={"Host": host}).text
    assert ("Only this computer can open this link" in page) == warns


def test_every_way_to_say_this_computer():
    for host in ("localhost", "cards.localhost", "127.0.0.2", "[::1]", "0.0.0.0"):
        assert is_loopback(f"http://{host}:8000/"), host
    assert not is_loopback("http://localhost.example.org/")
