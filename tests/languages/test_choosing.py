"""The browser's language decides until the visitor chooses, and the choice follows the account."""

from unittest.mock import Mock

import pytest
from django.core import mail
from django.db import OperationalError
from django.test import Client
from django.urls import reverse

from accounts.models import User
from tests.matches import start
from tests.pages import HTMX, Page, visit
from tests.users import download, make_user, player_of, sign_in, sign_up, signed_in

pytestmark = pytest.mark.django_db


def browser(language, **options):
    return Client(headers={"Accept-Language": language}, **options)


def language_of(client, address="/"):
    response = client.get(address, follow=True)
    assert Page(response).values("lang")[0] == response["Content-Language"]
    return response["Content-Language"]


def choose(client, name):
    return visit(client, "/").press(client, name)


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("es-DO,es;q=0.9,en;q=0.8", "es"),
        ("es-419", "es"),
        ("en-GB,es;q=0.5", "en"),
        ("xx,es;q=0.5", "es"),
        ("xx", "en"),
        ("", "en"),
        (";;;", "en"),
    ],
)
def test_the_browser_decides_at_first(accepted, language):
    client = browser(accepted)
    assert language_of(client) == language
    assert "django_language" not in client.cookies


@pytest.mark.parametrize("address", ["/", "/privacy/", "/manifest.webmanifest", "/nowhere/"])
def test_a_cache_is_told_what_decides(client, address):
    deciding = {"Accept-Language", "Cookie", "Page-Language"}
    assert deciding <= set(client.get(address)["Vary"].split(", "))


def test_a_choice_outranks_the_browser_and_keeps_the_address():
    client = browser("es", enforce_csrf_checks=True)
    page = visit(client, "/new/?game=royal")
    assert "/new/?game=royal" in page.values("value")
    assert page.press(client, "English").path == "/new/"
    assert language_of(client) == "en"
    assert "Cómo jugar" in choose(client, "Español").text


def test_choosing_at_the_table_leads_back_to_it(client, match):
    table = f"http://testserver{match.get_absolute_url()}"
    settings = Page(client.get("/settings/", headers=HTMX | {"HX-Current-URL": table}))
    page = settings.press(client, "Español")
    assert (page.path, page.values("lang")[0]) == (match.get_absolute_url(), "es")


@pytest.mark.parametrize("back", ["https://elsewhere.example/", "//elsewhere.example", ""])
def test_choosing_never_leads_off_the_site(client, back):
    assert client.post("/language/", {"language": "es", "next": back}).url == "/"


@pytest.mark.parametrize("language", ["xx", "", "../es"])
def test_a_language_that_is_not_offered_changes_nothing(language):
    client = browser("es")
    assert 'role="status"' in client.post("/language/", {"language": language}, follow=True).text
    client.cookies["django_language"] = language
    assert language_of(client) == "es"


def test_a_guests_choice_follows_them_into_an_account_and_to_another_device(client):
    choose(client, "Español")
    sign_up(client)
    other = browser("en")
    assert "Perfil" in sign_in(other, follow=True).text
    assert language_of(other) == download(other)["account"]["language"] == "es"


def test_an_account_that_has_not_chosen_follows_each_browser():
    sign_up(browser("es"))
    other = browser("en")
    sign_in(other)
    assert (User.objects.get().language, language_of(other)) == ("", "en")


def test_an_accounts_choice_outranks_a_guests(client):
    make_user(language="es")
    choose(client, "English")
    assert "signed in" not in sign_in(client, follow=True).text
    assert (User.objects.get().language, language_of(client)) == ("es", "es")


@pytest.mark.parametrize(("enter", "name"), [(sign_in, "ada"), (sign_up, "cal")])
def test_the_next_account_at_a_browser_inherits_no_choice(client, user, enter, name):
    choose(client, "Español")
    sign_up(client, "bea")
    client.post("/accounts/logout/")
    enter(client, name)
    languages = dict(User.objects.values_list("username", "language"))
    assert (languages[name], languages["bea"], language_of(client)) == ("", "es", "en")


def test_an_error_page_is_in_the_accounts_language():
    client = signed_in(make_user(language="es"))
    client.get("/")
    assert language_of(client, "/nowhere/") == "es"


def test_a_poll_does_not_read_the_account(user, django_assert_num_queries):
    client, match = signed_in(user), start(player_of(user))
    with django_assert_num_queries(1):
        assert client.get(f"{match.get_absolute_url()}poll/?version=0").status_code == 204


def test_a_change_reaches_another_devices_next_page_and_its_moves(user):
    phone, laptop, match = signed_in(user), signed_in(user), start(player_of(user))
    choose(laptop, "English")
    choose(phone, "Español")
    assert language_of(laptop) == "es"
    assert "Capturar" in laptop.get(match.get_absolute_url(), headers=HTMX).text


@pytest.mark.parametrize(("pages", "answers"), [("en", "en"), ("xx", "es")])
def test_an_open_page_gets_its_parts_in_its_own_language(client, match, pages, answers):
    choose(client, "Español")
    part = client.get(match.get_absolute_url(), headers=HTMX | {"Page-Language": pages})
    assert part["Content-Language"] == answers
    assert language_of(client) == "es"


def test_a_language_that_is_no_longer_offered_is_as_none():
    client = browser("es")
    client.force_login(make_user(language="xx"))
    assert language_of(client) == "es"


def test_staff_pages_stay_in_english():
    client = signed_in(make_user(language="es", is_staff=True, is_superuser=True))
    assert (language_of(client), language_of(client, "/admin/")) == ("es", "en")


@pytest.mark.parametrize(
    ("chosen", "asked_in", "greeting"),
    [("es", "en", "Hola"), ("en", "es", "Hello"), ("", "es", "Hola")],
)
def test_mail_is_in_its_readers_language(chosen, asked_in, greeting):
    make_user(email="ada@example.org", language=chosen)
    browser(asked_in).post("/accounts/password/reset/", {"email": "ada@example.org"})
    (sent,) = mail.outbox
    assert sent.body.startswith(greeting)
    assert ("contraseña" in sent.subject) == (greeting == "Hola")


def test_the_manifest_is_in_the_browsers_language():
    manifest = browser("es").get("/manifest.webmanifest").json()
    assert manifest["lang"] == "es"
    assert "cartas" in manifest["description"]


def test_an_outage_while_the_account_is_read_is_a_pause_in_the_browsers_language(user, monkeypatch):
    client = browser("es", raise_request_exception=False)
    client.force_login(user)
    monkeypatch.setattr("django.contrib.auth.get_user", Mock(side_effect=OperationalError))
    response = client.get("/")
    assert (response.status_code, Page(response).values("lang")[0]) == (503, "es")


def test_fetching_the_service_worker_chooses_no_language(client):
    address = reverse("service-worker")
    response = client.get(address, {"lang": "es"}, headers={"Service-Worker": "script"})
    assert response["Content-Language"] == "es"
    assert "django_language" not in response.cookies
