"""CASSINO_NAME."""

import pytest
from django.test import Client

from tests.hosting.servers import CASSINO, environment, run
from tests.pages import Page, visit
from tests.users import make_user, sign_up

pytestmark = pytest.mark.django_db

NAME = "Tom & <b>Inés</b>'s 100%(s) {club}"
ESCAPED = "Tom &amp; &lt;b&gt;Inés&lt;/b&gt;&#x27;s 100%(s) {club}"


@pytest.fixture(autouse=True)
def _named(configure):
    configure(CASSINO_NAME=f" {NAME} ".replace(" & ", " &\n"))


def test_it_is_in_the_header_and_title_of_every_kind_of_page(client, match):
    too_large = client.post("/", {"cut": "a" * 70_000})
    paths = ("/", "/accounts/login/", "/nowhere/", match.get_absolute_url())
    for response in (*map(client.get, paths), too_large):
        assert f"· {ESCAPED}</title>" in response.text
        assert f">{ESCAPED}</span></a>" in response.text
        assert NAME in Page(response).values("content")
        assert "<b>Inés" not in response.text


def test_the_game_is_still_cassino(client):
    assert "How to play Cassino" in visit(client, "/how-to-play/").text


def test_it_names_the_installed_app_and_its_offline_page(client):
    assert client.get("/manifest.webmanifest").json()["name"] == NAME
    assert "Cassino" not in client.get("/service-worker.js").text


@pytest.mark.parametrize("language", ["en", "es"])
def test_it_is_in_mail_as_plain_text(mailoutbox, language):
    headers = {"Accept-Language": language}
    make_user("bea", email="bea@example.org")
    Client(headers=headers).post("/accounts/password/reset/", {"email": "bea@example.org"})
    sign_up(Client(headers=headers), email="ada@example.org")
    assert len(mailoutbox) == 2
    for mail in mailoutbox:
        assert mail.subject.startswith(f"{NAME}: ")
        assert NAME in mail.body
        assert "Cassino" not in mail.body


def test_it_heads_the_admin(tmp_path):
    script = "from django.contrib.admin import site; print(site.site_header, site.site_title)"
    env = environment(tmp_path, CASSINO_NAME="Oak")
    assert run(CASSINO, "shell", "-v0", "-c", script, env=env) == (0, "Oak staff Oak staff\n")
