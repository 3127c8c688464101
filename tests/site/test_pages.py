from unittest import mock

import pytest
from django.test import Client

from cassino_site.secret_key import stored_secret_key
from tests.pages import HTMX, Page, visit

pytestmark = pytest.mark.django_db


def test_pages_forbid_anything_inline_or_from_elsewhere(client):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_the_manifest_has_icons(client):
    assert len(client.get("/manifest.webmanifest").json()["icons"]) == 2


def test_illustrations_are_not_cards_in_play(client):
    page = visit(client, "/how-to-play/")
    assert "8 of spades" in page.values("aria-label")
    assert not page.values("data-card")


def test_a_missing_page_is_friendly(client):
    assert "Nothing on this table" in Page(client.get("/nowhere/")).text


def test_a_crash_is_friendly():
    with mock.patch("game.pages.setup.views.starting.PlayForm", side_effect=RuntimeError):
        response = Client(raise_request_exception=False).get("/")
    assert response.status_code == 500
    assert "We dropped the cards" in Page(response).text


def test_settings_persist_and_nonsense_falls_back(client):
    visit(client, "/settings/").press(client, "Save", theme="dark", pace="brisk")
    home = visit(client, "/")
    assert (home.values("data-theme"), home.values("data-pace")) == (["dark"], ["brisk"])

    assert (
        "Select a valid choice"
        in Page(client.post("/settings/", {"theme": "x"}, headers=HTMX)).text
    )
    client.cookies["preferences"] = 'theme="><script>'
    assert visit(client, "/").values("data-theme") == ["system"]


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    path = tmp_path / "key"
    assert stored_secret_key(path) == stored_secret_key(path) != stored_secret_key(tmp_path / "b")
    assert path.stat().st_mode & 0o077 == 0
