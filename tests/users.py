"""Users for tests."""

import json
import re

from django.test import Client

from accounts.models import User
from game.players import Player
from tests.pages import visit

PASSWORD = "a long enough phrase"


def make_user(name="ada", **fields):
    return User.objects.create_user(name, password=PASSWORD, **fields)


def player_of(user):
    return Player(user_id=user.pk, name=user.get_short_name())


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def sign_up(client, name="ada", **fields):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, **fields})


def sign_in(client, login="ada", password=PASSWORD, **options):
    return client.post("/accounts/login/", {"login": login, "password": password}, **options)


def link_in(mail):
    return re.search(r"/accounts/\S+", mail.body)[0]


def confirm(mail):
    """Opens a mailed link in a new browser, and presses its button."""
    browser = Client()
    return visit(browser, link_in(mail)).press(browser, "Confirm")


def is_signed_in(client):
    return client.get("/accounts/profile/").status_code == 200


def download(client):
    return json.loads(client.get("/accounts/data.json").getvalue())
