import re
from unittest import mock

import pytest
from django.db import connection
from django.test import Client

from accounts.adapter import AccountAdapter
from accounts.models import User
from tests.pages import Page, visit
from tests.users import PASSWORD, make_user, sign_in, sign_up

pytestmark = pytest.mark.django_db


def is_signed_in(client):
    return client.get("/accounts/profile/").status_code == 200


def test_sign_up_needs_no_email_and_sign_out_works(client):
    page = visit(client, "/accounts/signup/").press(
        client, "Sign up", username="ada", password1=PASSWORD
    )
    assert page.values("data-balance") == ["0"]
    page.press(client, "Sign out")
    assert not is_signed_in(client)


@pytest.mark.parametrize(
    "login", ["Zoë Ünal", " zoË   üNAL ", "Zoe\u0308 Ünal", " ZOE@Example.ORG "]
)
def test_case_and_spacing_make_no_difference_at_sign_in(client, login):
    sign_up(Client(), " Zoë  Ünal", email="Zoe@example.org ")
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


def test_an_email_belongs_to_one_account(client):
    sign_up(Client(), "ada", email="ada@example.org")
    assert "already registered" in Page(sign_up(client, "bea", email="ADA@example.org")).text


@pytest.mark.django_db(transaction=True)
def test_a_name_taken_a_moment_ago_makes_no_second_account(client):
    # The second request's check ran before the first one's write.
    make_user("ADA")
    with mock.patch.object(AccountAdapter, "clean_username", return_value="ada"):
        response = sign_up(client)
    assert "just been taken" in visit(client, response.url).text
    assert User.objects.count() == 1


def test_change_and_reset_the_password(client, mailoutbox):
    sign_up(client, email="ada@example.org")
    changed = {"password1": "the second phrase", "password2": "the second phrase"}
    visit(client, "/accounts/password/change/").press(
        client, "Change password", oldpassword=PASSWORD, **changed
    )
    assert User.objects.get().check_password("the second phrase")

    other = Client()
    visit(other, "/accounts/password/reset/").press(other, "Send", email=" ADA@example.org")
    link = re.search(r"/accounts/password/reset/key/\S+", mailoutbox[0].body)[0]
    visit(other, link).press(other, "Change password", password1=PASSWORD, password2=PASSWORD)
    assert User.objects.get().check_password(PASSWORD)


def test_the_reset_mail_is_the_sites_own(client, mailoutbox, settings):
    make_user("O'Neil", email="neil@example.org")
    client.post("/accounts/password/reset/", {"email": "neil@example.org"})
    (mail,) = mailoutbox
    assert mail.subject == "Cassino: Reset your password"
    assert mail.body.startswith("Hello O'Neil,\n\nSomeone asked to reset the password of your")
    assert "within three days" in mail.body
    assert settings.PASSWORD_RESET_TIMEOUT == 3 * 24 * 3600


def test_a_password_is_never_the_username(client, mailoutbox):
    name, reason = "Bartholomew Q", "too similar to the username"
    assert reason in Page(sign_up(client, name, password1=name.lower())).text

    sign_up(client, name, email="b@example.org")
    client.post("/accounts/password/reset/", {"email": "b@example.org"})
    link = re.search(r"/accounts/password/reset/key/\S+", mailoutbox[0].body)[0]
    for address in ("/accounts/password/change/", link):
        typed = {"oldpassword": PASSWORD, "password1": name, "password2": name}
        assert reason in visit(client, address).press(client, "Change password", **typed).text
    assert User.objects.get().check_password(PASSWORD)


def test_guesses_are_counted_by_account_in_the_database(client, settings):
    settings.ALLOWED_HOSTS = ["*"]
    sign_up(Client(), email="ada@example.org")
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


def test_changing_the_email_takes_the_password(client):
    make_user("bea", email="bea@example.org")
    sign_up(client, email="old@example.org")
    page = visit(client, "/accounts/email/")
    assert "not your password" in page.press(client, "Save", password="wrong").text
    taken = page.press(client, "Save", email="BEA@example.org", password=PASSWORD)
    assert "Another account" in taken.text
    page.press(client, "Save", email="New@example.org", password=PASSWORD)
    assert [sign_in(Client(), f"{name}@example.org").status_code for name in ("old", "new")] == [
        200,
        302,
    ]
