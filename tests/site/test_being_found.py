"""What search engines and chat apps are told."""

import re

import pytest
from django.test import Client

from accounts.models import User
from cassino_site.public_pages import public_pages
from tests.hosting.conftest import configure  # noqa: F401
from tests.languages.test_choosing import browser, choose, language_of
from tests.matches import guest_of, share
from tests.pages import HTMX, Page, visit
from tests.users import make_user, signed_in

pytestmark = pytest.mark.django_db


def links(page):
    return {
        element.get("hreflang", "canonical"): element["href"]
        for element in page.elements
        if element.get("rel") in ("canonical", "alternate")
    }


def previewed(page, name):
    return [tag["content"] for tag in page.elements if tag.get("property") == f"og:{name}"]


def in_sitemap(client, **headers):
    return re.findall("<loc>(.*?)</loc>", client.get("/sitemap.xml", headers=headers).text)


def test_the_home_pages_title_says_what_this_is(client):
    assert "<title>Play the Cassino card game online" in client.get("/").text


def test_each_address_in_the_sitemap_is_its_pages_own_and_may_be_listed():
    addresses, descriptions = in_sitemap(Client()), set()
    assert {"http://testserver/friends/", "http://testserver/?lang=es"} <= set(addresses)
    for address in addresses:
        response = Client().get(address)
        page, plain = Page(response), address.removesuffix("?lang=es")
        assert (response.status_code, response.get("X-Robots-Tag")) == (200, None)
        assert response["Content-Language"] == ("en" if address == plain else "es")
        assert links(page) == {
            "canonical": address,
            "en": plain,
            "es": f"{plain}?lang=es",
            "x-default": plain,
        }
        assert previewed(page, "url") == [address]
        descriptions.update(previewed(page, "description"))
    assert len(descriptions) == len(addresses) == 2 * len(public_pages())


def test_a_query_is_no_part_of_the_canonical_address(client):
    page = visit(client, "/new/?friend&lang=xx")
    assert links(page)["canonical"] == "http://testserver/new/"


def test_every_other_address_is_kept_out(client, match):
    table = match.get_absolute_url()
    private = ["/you/", "/matches/", "/settings/", "/accounts/login/", "/admin/", "/nowhere/"]
    for address in [*private, table, f"{table}record.json"]:
        response = client.get(address)
        assert (address, response["X-Robots-Tag"]) == (address, "noindex, nofollow")
        assert links(Page(response)) == {}


def test_an_invitation_has_one_preview_and_is_not_listed(client):
    address = f"{share(guest_of(Client(), 'Ada')).get_absolute_url()}join/"
    response = client.get(address)
    page = Page(response)
    assert previewed(page, "title") == ["Ada invites you to play Cassino"]
    assert previewed(page, "url") == [f"http://testserver{address}"]
    assert previewed(page, "image") == ["http://testserver/static/icons/preview.jpg"]
    assert "noindex" in response["X-Robots-Tag"]


def test_a_lobby_that_is_off_is_not_listed(client, settings):
    assert "http://testserver/lobby/" in in_sitemap(client)
    settings.LOBBY = False
    assert "lobby" not in client.get("/sitemap.xml").text
    assert "noindex" in client.get("/lobby/")["X-Robots-Tag"]


def test_addresses_hold_under_a_sub_path_behind_a_proxy(configure):  # noqa: F811
    configure(SCRIPT_NAME="/cards", CASSINO_PROXIES="1", ALLOWED_HOSTS="example.org")
    client = Client(headers={"Host": "example.org:8443", "X-Forwarded-Proto": "https"})
    site = "https://example.org:8443/cards"
    assert f"Sitemap: {site}/sitemap.xml\n" in client.get("/robots.txt").text
    assert f"{site}/how-to-play/?lang=es" in in_sitemap(client)
    page = visit(client, "/how-to-play/")
    assert links(page)["canonical"] == f"{site}/how-to-play/"
    assert previewed(page, "image") == [f"{site}/static/icons/preview.jpg"]


def test_someone_who_arrives_in_spanish_goes_on_in_it():
    client = browser("en")
    assert [language_of(client, at) for at in ("/?lang=xx", "/?lang=es", "/")] == ["en", "es", "es"]


def test_a_link_shows_its_language_and_leaves_a_choice_alone():
    guest = browser("es")
    choose(guest, "English")
    for client in (guest, signed_in(make_user(language="en"))):
        assert [language_of(client, at) for at in ("/?lang=es", "/")] == ["es", "en"]
    assert User.objects.get().language == "en"


def test_choosing_a_language_outranks_the_link_that_was_followed(client):
    page = visit(client, "/new/?lang=es&friend")
    assert "/new/?friend" in page.values("value")
    assert page.press(client, "English").values("lang")[0] == "en"

    headers = HTMX | {"HX-Current-URL": "http://testserver/learn/sums/1/?lang=es"}
    page = Page(client.get("/settings/", headers=headers))
    assert page.press(client, "English").values("lang")[0] == "en"
