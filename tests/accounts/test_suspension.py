import pytest
from django.test import Client

from accounts.models import User
from game.models import Match
from tests.matches import start
from tests.pages import Page, post, visit
from tests.users import player_of, sign_in, signed_in

CAUSE = "This account is suspended"


@pytest.fixture
def suspended(user):
    """A browser that was signed in when its account was suspended."""
    browser = signed_in(user)
    User.objects.update(is_active=False)
    return browser


def test_only_the_right_password_is_told(suspended):
    assert CAUSE in Page(sign_in(Client(), follow=True)).text
    assert CAUSE not in Page(sign_in(Client(), password="wrong", follow=True)).text


def test_an_open_session_is_told_on_every_page(suspended, user):
    match = start(player_of(user))
    for where in ("/accounts/profile/", match, "/", "/admin/"):
        assert CAUSE in visit(suspended, where).text
    assert post(suspended, match, "hint")["HX-Redirect"] == "/accounts/inactive/"
    assert visit(suspended, "/privacy/").path == "/privacy/"


def test_an_open_form_starts_no_match_until_they_choose_to_be_a_guest(suspended):
    page = Page(suspended.post("/", follow=True))
    assert CAUSE in page.text
    assert not Match.objects.exists()
    assert page.press(suspended, "Carry on as a guest").press(suspended, "Play").phase


def test_a_deleted_account_is_not_called_suspended(suspended, user):
    user.delete()
    assert visit(suspended, "/").path == "/"


def test_a_reinstated_user_who_reloads_is_no_longer_told(suspended):
    page, refusal = visit(suspended, "/"), sign_in(other := Client(), follow=True)
    User.objects.update(is_active=True)
    assert CAUSE not in visit(suspended, page.path).text
    assert refusal.redirect_chain == []
    assert sign_in(other).url == "/accounts/profile/"
