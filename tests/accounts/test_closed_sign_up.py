"""CASSINO_SIGNUP=false, and the accounts that staff make."""

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from accounts.models import User
from tests.admin.staff import staff_with, url
from tests.languages.sources import players_templates
from tests.matches import guest_of, play_to, start
from tests.pages import Page, visit
from tests.users import PASSWORD, is_signed_in, make_user, sign_in, sign_up

pytestmark = pytest.mark.django_db

ADD = url("accounts_user_add")


@pytest.fixture(autouse=True)
def _closed(settings):
    settings.SIGNUP = False


def add(client, username="Ada", password=PASSWORD, **more):
    typed = {"username": username, "password1": password, "password2": password}
    return client.post(ADD, typed | more, follow=True)


def test_nobody_signs_up_and_a_guest_still_plays(client, settings):
    settings.CONTACT = "host@example.org"
    for page in (visit(client, "/accounts/signup/"), Page(sign_up(client))):
        assert "Sign-up is closed" in page.text
        assert "mailto:host@example.org" in page.values("href")
    assert not User.objects.exists()
    assert visit(client, "/").press(client, "Play").phase == "your-turn"


def test_signing_in_says_whom_to_ask_for_an_account(client, settings):
    settings.CONTACT = "host@example.org"
    assert "mailto:host@example.org" in visit(client, "/accounts/login/").values("href")


@pytest.mark.parametrize("is_open", [True, False])
def test_pages_offer_sign_up_only_while_it_is_open(client, settings, is_open):
    settings.SIGNUP = is_open
    match = start(guest_of(client), target=1)
    play_to(match)
    for where in (match, "/you/", "/accounts/login/", "/credit/", "/leaderboard/", "/alerts/"):
        page = visit(client, where)
        assert ("/accounts/signup/" in page.markup) == is_open, where
        assert is_open or "sign up" not in page.text.lower(), where


def test_no_template_links_to_sign_up_without_asking_whether_it_is_open():
    assert [name for name, text in players_templates().items() if "account_signup" in text] == []


@pytest.mark.parametrize("sends_mail", [True, False])
def test_staff_make_an_account_whose_owner_signs_in(client, settings, sends_mail):
    settings.SENDS_MAIL = sends_mail
    added = add(staff_with("add_user"), " Ada  Lovelace ", is_staff="on", is_superuser="on")
    assert "was added" in added.text
    user = User.objects.get(username="Ada Lovelace")
    assert (user.is_staff, user.is_superuser) == (False, False)
    assert LogEntry.objects.get().get_edited_object() == user
    sign_in(client, "ada lovelace")
    assert is_signed_in(client)


@pytest.mark.parametrize(
    ("username", "password", "reason"),
    [
        ("ÉVA", PASSWORD, "already exists"),
        ("M1na", PASSWORD, "too like a name"),
        ("Moderator Bob", PASSWORD, "too like a name"),
        ("Ada", "password", "too common"),
    ],
)
def test_the_rules_of_signing_up_hold_for_staff(username, password, reason):
    make_user("éva")
    assert reason in add(staff_with("add_user"), username, password).text
    assert User.objects.count() == 2


def test_making_an_account_takes_its_own_permission():
    assert add(staff_with("view_user", "change_user")).status_code == 403
    assert "Ada" not in add(Client()).text
    assert User.objects.count() == 1
