"""A browser keeps the first answer's cookies only if they came before the second click."""

from copy import deepcopy

import pytest
from django.test import Client

from accounts.adapter import AccountAdapter
from accounts.models import User
from tests.matches import guest_of, start
from tests.pages import visit
from tests.races import at_once
from tests.users import PASSWORD, make_user, sign_in

NEW = "the second phrase"
CHANGE = {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}


@pytest.fixture
def browser(db):
    return Client(enforce_csrf_checks=True)


def copy_of(browser):
    """Sends the browser's cookies, and keeps what comes back to itself."""
    copy = Client(enforce_csrf_checks=True)
    copy.cookies = deepcopy(browser.cookies)
    return copy


@pytest.fixture(params=["answered", "dropped", "overlapping"])
def double_click(request, browser, transactional_db):
    def double_click(address, button, **typed):
        """The page that the second click leads to."""
        page = visit(browser, address)
        first = browser if request.param == "answered" else copy_of(browser)
        clicks = [lambda one=one: page.press(one, button, **typed) for one in (first, browser)]
        if request.param == "overlapping":
            return at_once(*clicks)[1]
        return [click() for click in clicks][1]

    return double_click


def test_sign_up(browser, double_click):
    match = start(guest_of(browser))
    typed = {"username": "ada", "password1": PASSWORD, "email": "ada@example.org"}
    assert double_click("/accounts/signup/?next=/credit/", "Sign up", **typed).path == "/credit/"
    assert visit(browser, "/accounts/profile/").values("data-balance") == ["0"]
    assert User.objects.get().seats.get().match == match


def test_sign_in(double_click):
    make_user()
    page = double_click("/accounts/login/", "Sign in", login="ada", password=PASSWORD)
    assert page.values("data-balance") == ["0"]


def test_change_password(browser, double_click):
    browser.force_login(make_user())
    page = double_click("/accounts/password/change/", "Change password", **CHANGE)
    assert "changed" in page.text
    assert "Please type your current password" not in page.text
    assert visit(browser, "/accounts/profile/").values("data-balance") == ["0"]
    assert User.objects.get().check_password(NEW)


def test_two_changes_to_one_password_leave_one_hash(user):
    overlapping = User.objects.get()
    for copy in (user, overlapping):
        AccountAdapter().set_password(copy, NEW)
    assert user.password == overlapping.password == User.objects.get().password


def test_only_the_same_form_with_the_same_password_signs_in(browser):
    page = visit(browser, "/accounts/signup/")
    page.press(copy_of(browser), "Sign up", username="ada", password1=PASSWORD)
    for form, password in [(page, NEW), (visit(browser, page.path), PASSWORD)]:
        assert (
            "already exists"
            in form.press(browser, "Sign up", username="ada", password1=password).text
        )


def test_a_signed_out_form_still_needs_its_token(browser, user):
    assert sign_in(browser).status_code == 403
    assert browser.post("/accounts/signup/").status_code == 403
