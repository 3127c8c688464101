import pytest
from django.http import HttpResponse
from django.test import Client

from accounts.models import User
from accounts.preferences.choices import save_preferences
from tests.pages import HTMX, Page, visit
from tests.users import PASSWORD, make_user

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("is_user", [False, True])
def test_one_tabs_settings_leave_anothers_alone(client, is_user):
    if is_user:
        client.force_login(make_user())
    first, second = visit(client, "/settings/"), visit(client, "/settings/")
    first.press(client, "Save", theme="dark")
    page = second.press(client, "Save", pace="brisk")
    assert (page.values("data-theme"), page.values("data-pace")) == (["dark"], ["brisk"])


def test_a_setting_saved_since_the_request_began_is_kept(rf):
    request = rf.post("/settings/")
    request.user = make_user()
    User.objects.update(preferences={"theme": "dark"})
    save_preferences(request, HttpResponse(), {"pace": "brisk"})
    assert User.objects.get().preferences.items() >= {"theme": "dark", "pace": "brisk"}.items()


def test_a_look_that_is_no_longer_unlocked_is_refused_only_if_it_was_just_chosen(client):
    drawn_for_a_user = {"back": "indigo", "initial-back": "indigo", "theme": "dark"}
    assert client.post("/settings/", drawn_for_a_user, headers=HTMX).status_code == 204

    refused = client.post("/settings/", {"back": "indigo", "pace": "brisk"}, headers=HTMX)
    assert refused.status_code == 422
    assert "not saved: it takes 50 credit" in Page(refused).text
    assert {"dark", "brisk"} <= Page(refused).selected
    assert "50 credit." in Page(client.post("/settings/", {"back": "indigo"}, follow=True)).text


def test_a_form_expired_by_signing_in_is_given_a_token_that_works():
    make_user()
    client = Client(enforce_csrf_checks=True)
    client.get("/settings/")
    form = {"theme": "dark", "csrfmiddlewaretoken": client.cookies["csrftoken"].value}
    visit(client, "/accounts/login/").press(client, "Sign", login="ada", password=PASSWORD)

    assert "X-CSRFToken" not in client.post("/settings/", form)
    refused = client.post("/settings/", form, headers=HTMX)
    assert refused.status_code == 403
    form["csrfmiddlewaretoken"] = refused["X-CSRFToken"]
    assert client.post("/settings/", form, headers=HTMX).status_code == 204
    assert User.objects.get().preferences["theme"] == "dark"


def test_a_look_that_a_correction_has_locked_can_be_taken_off(client):
    client.force_login(make_user(preferences={"back": "indigo"}))
    page = visit(client, "/settings/")
    assert "indigo" in page.selected
    page = page.press(client, "Save", back="ruby")
    assert (page.values("data-back"), "indigo" in page.values("value")) == (["ruby"], False)
