"""Sharing a host with other sites."""

import pytest
from django.test import Client

from game.templatetags.fragments import url_of
from tests.pages import visit

pytestmark = pytest.mark.django_db

NAMES = {
    "csrftoken",
    "django_language",
    "guest",
    "last_new_match",
    "last_play",
    "messages",
    "preferences",
    "sessionid",
}
SIGN_UP = {"username": "Ada", "password1": "correct horse battery"}


@pytest.mark.parametrize("prefix", ["", "cards_"])
def test_every_cookie_takes_the_prefix_and_is_read_back(configure, client, prefix):
    configure(CASSINO_COOKIE_PREFIX=prefix)
    visit(client, "/").press(client, "Play")
    (poll,) = visit(client, "/new/").press(client, "Start match").values("data-poll")
    client.post("/settings/", {"pace": "brisk"})
    client.post("/language/", {"language": "es"})
    home = client.get("/").text
    assert '<html lang="es"' in home
    assert 'data-pace="brisk"' in home
    assert poll.removesuffix("poll/") in home
    assert f'content="{prefix}time_zone"' in home

    client.post("/language/", {"language": "en"})
    assert "Ada" in client.post("/accounts/signup/", SIGN_UP, follow=True).text
    assert client.cookies[f"{prefix}preferences"].value == ""
    client.post("/accounts/delete/", {"password": SIGN_UP["password1"]})
    assert "Your account is deleted" in client.get("/").text
    assert set(client.cookies) == {prefix + name for name in NAMES}


def test_a_sub_path_keeps_its_cookies_and_addresses(configure, match, client):
    assert url_of(match.id, "poll").startswith("/matches/")
    configure(SCRIPT_NAME="/cards/")
    assert url_of(match.id, "poll").startswith("/cards/matches/")
    manifest = client.get("/manifest.webmanifest").json()
    assert manifest["start_url"] == manifest["scope"] == "/cards/"
    assert manifest["icons"][0]["src"].startswith("/cards/static/")

    client.post("/settings/", {"pace": "brisk"})
    assert client.post("/language/", {"language": "es"}).url == "/cards/"
    client.get("/")
    assert client.post("/accounts/signup/", SIGN_UP).url == "/cards/accounts/profile/"
    assert client.post("/accounts/logout/").url == "/cards/"
    assert {cookie["path"] for cookie in client.cookies.values()} == {"/cards"}


def test_a_cookie_of_the_site_above_hides_none_of_ours(configure, user):
    configure(SCRIPT_NAME="/cards")
    client = Client()
    client.force_login(user)
    both = f"sessionid={client.cookies['sessionid'].value}; sessionid=theirs-at-the-root"
    assert client.get("/accounts/profile/", headers={"Cookie": both}).status_code == 200
