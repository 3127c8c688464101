"""The header's five places, and that each feature is one link from one of them."""

import html
import re

import pytest
from django.test import Client

from tests.pages import Page, visit
from tests.users import signed_in

pytestmark = pytest.mark.django_db

PLACES = {
    "Play": "/",
    "Friends": "/friends/",
    "Daily": "/daily/",
    "Learn": "/learn/",
    "You": "/you/",
}
FEATURES = {
    "Play": ["New match"],
    "Friends": ["Invite a friend", "Rooms", "Lobby"],
    "Learn": ["Lessons", "How to play", "Puzzles"],
    "You": ["Your matches", "Settings", "Leaderboard", "Credit"],
}


def links_in(page, tag):
    """By name, which for a link with a line of its own is the part in bold."""
    (part,) = re.findall(rf"<{tag}.*?</{tag.split()[0]}>", page.markup, re.DOTALL)
    links = re.findall(r'<a [^>]*?href="([^"]+)"[^>]*>(.*?)</a>', part, re.DOTALL)
    return {
        re.sub(r".*<b>|</b>.*", "", name, flags=re.DOTALL): html.unescape(url)
        for url, name in links
    }


def places_on(page):
    assert len(page.values("data-places")) == 1
    return links_in(page, "nav [^>]*data-places")


def current_place(page):
    marked = [one["href"] for one in page.elements if "aria-current" in one]
    return [name for name, url in PLACES.items() if url in marked]


@pytest.mark.parametrize("has_lobby", [True, False])
@pytest.mark.parametrize("has_account", [True, False])
def test_each_feature_is_one_link_from_its_place_and_keeps_its_name(
    user, settings, has_account, has_lobby
):
    settings.LOBBY = has_lobby
    client = signed_in(user) if has_account else Client()
    own = ["Profile", "Account"] if has_account else ["Sign up", "Sign in"]
    for place, names in (FEATURES | {"You": FEATURES["You"] + own}).items():
        links = links_in(visit(client, PLACES[place]), "main")
        for name in names:
            if name == "Lobby" and not has_lobby:
                assert name not in links
                continue
            page = visit(client, links[name])
            assert re.search(r"<title>(.*?) ·", page.markup)[1] == name
            assert (places_on(page), current_place(page)) == (PLACES, [place])


def test_a_returning_player_still_finds_new_match(client, match):
    assert links_in(visit(client, "/"), "main")["New match: choose a game"] == "/new/"


@pytest.mark.parametrize("place", PLACES)
def test_a_place_is_marked_as_the_page(client, place):
    page = visit(client, PLACES[place])
    assert (current_place(page), page.values("aria-current")) == ([place], ["page"])


def test_error_pages_have_the_places(client):
    for response in (client.get("/nowhere/"), Client(enforce_csrf_checks=True).post("/")):
        assert (places_on(Page(response)), current_place(Page(response))) == (PLACES, [])


def test_the_footer_keeps_only_the_small_print(client):
    assert links_in(visit(client, "/"), "footer") == {"Privacy": "/privacy/"}
