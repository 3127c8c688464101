from unittest import mock

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts.models import User
from accounts.signin.adapter import AccountAdapter
from tests.pages import Page, visit
from tests.users import PASSWORD, confirm, is_signed_in, link_in, make_user, sign_in, sign_up

pytestmark = pytest.mark.django_db


def test_sign_up_needs_no_email_and_sign_out_works(client):
    page = visit(client, "/accounts/signup/").press(
        client, "Sign up", username="ada", password1=PASSWORD
    )
    assert page.values("data-balance") == ["0"]
    visit(client, "/you/").press(client, "Sign out")
    assert not is_signed_in(client)


@pytest.mark.parametrize(
    "login", ["Zoë Ünal", " zoË   üNAL ", "Zoe\u0308 Ünal", " ZOE@Example.ORG "]
)
def test_case_and_spacing_make_no_difference_at_sign_in(client, login, mailoutbox):
    sign_up(Client(), " Zoë  Ünal", email="Zoe@example.org ")
    confirm(mailoutbox[0])
    assert User.objects.get().username == "Zoë Ünal"
    sign_in(client, login)
    assert is_signed_in(client)


@pytest.mark.parametrize(
    "name", ["Дарья", "हिन्दी", "李明", "O'Neil-Smith", "O’Brien", "Mina Patel"]
)
def test_a_name_in_any_script_is_stored_whole(client, name):
    sign_up(client, name)
    assert User.objects.get().username == name
    assert name in visit(client, "/accounts/profile/").text


@pytest.mark.parametrize(
    ("typed", "again"),
    [
        ("\u06af\u0644\u200c\u0646\u0627\u0632", "\u06af\u0644\u0646\u0627\u0632"),  # Persian
        ("\u0dc1\u0dca\u200d\u0dbb\u0dd3", "\u0dc1\u0dca\u0dbb\u0dd3"),  # Sinhala
        ("\u05d2\u05f3\u05d5\u05df", "\u200f\u05d2\u05f3\u05d5\u05df"),  # Hebrew
        ("\u0f56\u0f66\u0f0b\u0f63", "\u0f56\u0f66\u0f0b\u0f63\u200b"),  # Tibetan
        ("\u845b\U000e0100\u57ce", "\u845b\u57ce"),  # Japanese
        ("Anne\u2013Marie O`Neil", "anne-marie o'neil"),
        ("O’Brien", "o'brien"),
    ],
)
def test_what_a_keyboard_adds_is_kept_and_makes_no_second_name(client, typed, again):
    sign_up(Client(), typed)
    assert User.objects.get().username == typed
    assert "already exists" in Page(sign_up(client, again)).text
    sign_in(client, again)
    assert is_signed_in(client)


def test_changepassword_takes_a_name_in_any_case():
    make_user("Zoë")
    with mock.patch("getpass.getpass", return_value="the second phrase"):
        call_command("changepassword", " ZOË")
    assert User.objects.get().check_password("the second phrase")


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("ÉVA", "already exists"),
        ("<b>bold</b>", "letters or digits"),
        ("a@example.org", "letters or digits"),
        ("a\u202eb", "letters or digits"),
        ("...", "letters or digits"),
        ("x" * 31, "at most 30"),
        *(
            (name, "too like a name")
            for name in ["Mina", " mINA ", "M i n a", "Mína", "M1na", "rnina", "Mina_", "You"]
        ),
        ("\u041c\u0456n\u0430", "too like a name"),
        ("\uff2d\uff49\uff4e\uff41", "too like a name"),
        ("Mi\u200cna", "too like a name"),
        ("\u200c", "letters or digits"),
        ("Bob\u034f", "letters or digits"),
        ("Mina the computer", "too like a name"),
        ("Mina expert", "too like a name"),
        ("Admin", "too like a name"),
    ],
)
def test_a_name_is_refused_with_the_reason(client, name, reason):
    make_user("éva")
    assert reason in Page(sign_up(client, name)).text
    assert User.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_name_taken_a_moment_ago_makes_no_second_account(client):
    # The second request's check ran before the first one's write.
    make_user("ADA")
    with mock.patch.object(AccountAdapter, "clean_username", return_value="ada"):
        response = sign_up(client)
    assert "just been taken" in visit(client, response.url).text
    assert User.objects.count() == 1


def test_the_reset_mail_is_the_sites_own(client, mailoutbox, settings):
    make_user("O'Neil", email="neil@example.org")
    client.post("/accounts/password/reset/", {"email": " NEIL@example.org"})
    (mail,) = mailoutbox
    assert mail.subject == "Cassino: Reset your password"
    assert mail.body.startswith("Hello O'Neil,\n\nSomeone asked to reset the password of your")
    assert "within three days" in mail.body
    assert settings.PASSWORD_RESET_TIMEOUT == 3 * 24 * 3600


def test_a_password_is_never_the_username(client, mailoutbox):
    name, reason = "Bartholomew Q", "too similar to the username"
    assert reason in Page(sign_up(client, name, password1=name.lower())).text

    client.force_login(make_user(name, email="b@example.org"))
    client.post("/accounts/password/reset/", {"email": "b@example.org"})
    link = link_in(mailoutbox[0])
    for address in ("/accounts/password/change/", link):
        typed = {"oldpassword": PASSWORD, "password1": name, "password2": name}
        assert reason in visit(client, address).press(client, "Change password", **typed).text
    assert User.objects.get().check_password(PASSWORD)


def test_guesses_are_counted_by_account_in_the_database(client, settings):
    settings.ALLOWED_HOSTS = ["*"]
    make_user(email="ada@example.org")
    for port, login in enumerate(["ada", "ADA", " Ada", "ada@example.org", "ada"]):
        sign_in(Client(), login, "wrong", headers={"Host": f"localhost:{port}"})
    assert "Too many failed" in Page(sign_in(client)).text
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM cache")
    sign_in(client)
    assert is_signed_in(client)


def test_the_admins_sign_in_checks_no_password_of_its_own(client):
    make_user(is_staff=True)
    response = client.post("/admin/login/", {"username": "ada", "password": PASSWORD})
    assert response.url.startswith("/accounts/login/")
    assert not is_signed_in(client)


@pytest.mark.parametrize(
    ("onward", "expected"),
    [
        ("/new/", "/new/"),
        ("http://[", "/accounts/profile/"),
        ("//example.org", "/accounts/profile/"),
    ],
)
def test_signing_up_leads_onward_within_the_site_only(client, onward, expected):
    assert sign_up(client, next=onward).url == expected
