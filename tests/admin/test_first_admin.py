from io import StringIO
from unittest import mock

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from accounts.models import User
from cassino_site.cli import manage
from tests.users import PASSWORD, make_user, sign_in


@pytest.fixture(autouse=True)
def password(monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)


def create(name="admin", email="Boss@Example.com"):
    call_command("createsuperuser", interactive=False, username=name, email=email, verbosity=0)


def test_a_new_site_is_migrated_for_its_first_admin(site_in, tmp_path, client):
    with site_in(tmp_path):
        with pytest.raises(SystemExit, match="Run `cassino migrate` first"):
            manage(["cassino", "clear_guests"])
        create()
        sign_in(client, "admin")
        assert client.get("/admin/").status_code == 200


def test_an_address_in_mixed_case_signs_in_and_resets(db, client, mailoutbox):
    create()
    client.post("/accounts/password/reset/", {"email": "Boss@Example.com"})
    assert len(mailoutbox) == 1
    assert sign_in(client, "Boss@Example.com").url == "/accounts/profile/"


def test_stored_addresses_are_mended_even_if_two_then_agree(old_site, site_in, client):
    with site_in(old_site):
        with connection.cursor() as cursor:
            cursor.execute("UPDATE accounts_user SET email = 'Boss@example.com'")
        loader = MigrationLoader(connection)
        released = loader.project_state(("accounts", "0002_initial")).apps.get_model(
            "accounts.User"
        )
        released.objects.create(username="bea", username_key="bea", email="boss@example.com")
        call_command("migrate", verbosity=0)
        assert [user.email for user in User.objects.all()] == ["boss@example.com"] * 2
        assert sign_in(client, "Boss@example.com", follow=True).context["user"].username == "ada"


@pytest.mark.parametrize(
    ("name", "email", "reason"),
    [
        ("admin", "EMILE@example.org", "Another account has that address"),
        ("ÉMILE", "emile@example.org", "already taken"),
        ("Mina", "", "too like a name"),
        (PASSWORD.upper(), "", "same as the username"),
    ],
)
def test_the_command_refuses_with_the_reason(db, name, email, reason):
    make_user("émile", email="emile@example.org")
    with pytest.raises(CommandError, match=reason):
        create(name, email)
    assert User.objects.count() == 1


def test_the_prompts_ask_again(db):
    make_user(email="ada@example.org")
    answers, errors = ["ADA", "the big boss", "Ada@example.org", "b@example.org", "n"], StringIO()
    with (
        mock.patch("builtins.input", side_effect=answers),
        mock.patch("getpass.getpass", side_effect=["the big boss"] * 2 + [PASSWORD] * 2),
    ):
        call_command("createsuperuser", stdin=object(), stderr=errors, verbosity=0)
    for reason in ("already taken", "has that address", "too similar to the username"):
        assert reason in errors.getvalue()
    assert User.objects.get(email="b@example.org").check_password(PASSWORD)
