"""What checking a password costs, and how often it may be asked for."""

import pytest
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.test import Client

from accounts.models import User
from cassino_site.settings import PASSWORD_HASHERS
from tests.users import PASSWORD, is_signed_in, make_user, sign_in, signed_in

NEW = "the second phrase"


def change(client, old, **fields):
    fields = {"oldpassword": old, "password1": NEW, "password2": NEW, **fields}
    return client.post("/accounts/password/change/", fields)


@pytest.mark.parametrize("page", ["email", "delete", "reauthenticate", "password/change"])
def test_the_right_password_is_limited_too(db, page):
    # Staff can't delete themselves, and no new password is given, so each form can be repeated.
    client = signed_in(make_user(is_staff=True))
    fields = {"password": PASSWORD, "oldpassword": PASSWORD}
    answers = [client.post(f"/accounts/{page}/", fields).status_code for _ in range(11)]
    assert answers.index(429) == 10


def test_guesses_at_changing_a_password_count_with_those_at_signing_in(user):
    client = signed_in(user)
    for _ in range(2):
        sign_in(Client(), password="wrong")
    for _ in range(3):
        assert "That is not your password" in change(client, "wrong").text
    assert "Too many failed" in change(client, PASSWORD).text
    assert "Too many failed" in sign_in(Client()).text
    assert User.objects.get().check_password(PASSWORD)


@pytest.fixture
def veteran(db, settings):
    """With the hash that version 0.1 stored."""
    settings.PASSWORD_HASHERS = PASSWORD_HASHERS
    hasher = Argon2PasswordHasher()
    return User.objects.create(username="ada", password=hasher.encode(PASSWORD, hasher.salt()))


def test_an_old_hash_works_and_only_a_new_password_signs_other_devices_out(veteran, client):
    phone = signed_in(veteran)
    sign_in(client)
    assert (is_signed_in(client), is_signed_in(phone)) == (True, True)

    change(client, PASSWORD)
    assert "$argon2id$v=19$m=19456,t=2,p=1$" in User.objects.get().password
    assert (is_signed_in(client), is_signed_in(phone)) == (True, False)
