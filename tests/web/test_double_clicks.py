"""A browser keeps the first answer's cookies only if they came before the second click."""

from copy import deepcopy

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from accounts.models import LedgerLine, User
from cassino_site import double_clicks
from cassino_site.models import SentForm
from tests.accounts.ratings import rated
from tests.matches import guest_of, start
from tests.pages import visit
from tests.races import at_once
from tests.users import PASSWORD, link_in, make_user, sign_in

NEW = "the second phrase"
CHANGE = {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}


@pytest.fixture
def visitor(db):
    return Client(enforce_csrf_checks=True)


def copy_of(visitor):
    """Sends the browser's cookies, and keeps what comes back to itself."""
    copy = Client(enforce_csrf_checks=True)
    copy.cookies = deepcopy(visitor.cookies)
    return copy


@pytest.fixture(params=["answered", "dropped", "overlapping"])
def double_click(request, visitor, transactional_db):
    def double_click(address, button, **typed):
        """The page that the second click leads to."""
        page = visit(visitor, address)
        first = visitor if request.param == "answered" else copy_of(visitor)
        clicks = [lambda one=one: page.press(one, button, **typed) for one in (first, visitor)]
        if request.param == "overlapping":
            return at_once(*clicks)[1]
        return [click() for click in clicks][1]

    return double_click


@pytest.fixture
def staff(visitor):
    visitor.force_login(make_user("root", is_staff=True, is_superuser=True))


def test_sign_up(visitor, double_click, mailoutbox):
    match = start(guest_of(visitor))
    typed = {"username": "ada", "password1": PASSWORD, "email": "ada@example.org"}
    assert double_click("/accounts/signup/?next=/credit/", "Sign up", **typed).path == "/credit/"
    assert visit(visitor, "/accounts/profile/").values("data-balance") == ["0"]
    assert User.objects.get().seats.get().match == match
    assert len(mailoutbox) == 1


def test_sign_in(double_click):
    make_user()
    page = double_click("/accounts/login/", "Sign in", login="ada", password=PASSWORD)
    assert page.values("data-balance") == ["0"]


def test_change_password(visitor, double_click):
    visitor.force_login(make_user())
    page = double_click("/accounts/password/change/", "Change password", **CHANGE)
    assert "changed" in page.text
    assert "not your password" not in page.text
    assert visit(visitor, "/accounts/profile/").values("data-balance") == ["0"]
    assert User.objects.get().check_password(NEW)


def test_reset_password(visitor, double_click, mailoutbox):
    make_user(email="ada@example.org")
    double_click("/accounts/password/reset/", "Send", email="ada@example.org")
    (mail,) = mailoutbox
    page = double_click(link_in(mail), "Change password", password1=NEW, password2=NEW)
    assert page.path == "/accounts/password/reset/key/done/"
    assert User.objects.get().check_password(NEW)


def test_delete_my_account(visitor, double_click):
    visitor.force_login(make_user())
    page = double_click("/accounts/delete/", "Delete my account", password=PASSWORD)
    assert (page.path, "Your account is deleted." in page.text) == ("/", True)
    assert visitor.get("/accounts/delete/").url == "/accounts/login/"


def test_drop_a_rated_match(visitor, double_click):
    visitor.force_login(user := make_user())
    match = rated(user)
    assert double_click(f"/matches/{match.id}/drop/", "Drop").phase == "match-over"


def test_staff_delete_an_account(staff, double_click):
    page = double_click(f"/admin/accounts/user/{make_user().pk}/delete/", "Yes")
    assert ("deleted successfully" in page.text, "doesn’t exist" in page.text) == (True, False)


def test_staff_correct_a_balance(staff, double_click):
    typed = {"user": make_user().pk, "amount": 5, "reason": "A gift"}
    for balance in (5, 10):
        page = double_click("/admin/accounts/ledgerline/add/", "Save", **typed)
        assert f"balance of ada is now {balance}." in page.text
    assert LedgerLine.objects.count() == LogEntry.objects.count() == 2


def test_a_form_acts_again_after_another(visitor):
    page = visit(visitor, "/")
    languages = [page.press(visitor, name).values("lang")[0] for name in ("Español", "English") * 2]
    assert languages == ["es", "en", "es", "en"]
    assert SentForm.objects.count() == 1


def test_a_request_that_leads_nowhere_makes_no_form_act_twice(staff, visitor):
    page = visit(visitor, "/admin/accounts/ledgerline/add/")
    typed = {"user": make_user().pk, "amount": 5, "reason": "A gift"}
    page.press(visitor, "Save", **typed)
    assert "0 would change nothing" in page.press(visitor, "Save", **typed | {"amount": 0}).text
    page.press(visitor, "Save", **typed)
    assert LedgerLine.objects.count() == 1


def test_a_refused_form_can_be_sent_again(visitor):
    page, typed = visit(visitor, "/accounts/login/"), {"login": "ada", "password": PASSWORD}
    assert "not correct" in page.press(visitor, "Sign in", **typed).text
    make_user()
    assert page.press(visitor, "Sign in", **typed).values("data-balance") == ["0"]


def test_a_form_whose_worker_died_can_be_sent_again(visitor, user, monkeypatch):
    monkeypatch.setattr(double_clicks, "SECONDS_TO_WAIT", 0)
    page, typed = visit(visitor, "/accounts/login/"), {"login": "ada", "password": PASSWORD}
    page.press(copy_of(visitor), "Sign in", **typed)
    SentForm.objects.update(location="", cookies=[])
    assert page.press(visitor, "Sign in", **typed).values("data-balance") == ["0"]


def test_an_answer_is_for_its_own_browser_and_holds_no_secret_of_it(visitor, user):
    page, typed = visit(visitor, "/accounts/login/"), {"login": "ada", "password": PASSWORD}
    page.press(visitor, "Sign in", **typed)
    stored = str(SentForm.objects.values().get())
    assert (PASSWORD in stored, visitor.cookies["guest"].value in stored) == (False, False)
    visit(stranger := Client(enforce_csrf_checks=True), "/")
    assert "expired" in page.press(stranger, "Sign in", **typed).text


def test_only_the_same_form_with_the_same_password_signs_in(visitor):
    page = visit(visitor, "/accounts/signup/")
    page.press(copy_of(visitor), "Sign up", username="ada", password1=PASSWORD)
    for form, password in [(page, NEW), (visit(visitor, page.path), PASSWORD)]:
        assert (
            "already exists"
            in form.press(visitor, "Sign up", username="ada", password1=password).text
        )


def test_a_signed_out_form_still_needs_its_token(visitor, user):
    assert sign_in(visitor).status_code == 403
    assert visitor.post("/accounts/signup/").status_code == 403
