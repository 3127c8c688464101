"""A 400 says what the visitor or the host can mend, and quotes nothing."""

from unittest.mock import Mock

import pytest
from django.contrib.sessions.backends.base import UpdateError
from django.core.exceptions import SuspiciousOperation

from tests.users import sign_in

pytestmark = pytest.mark.django_db

FIELDS = {f"field{number}": "" for number in range(301)}
FORM = "application/x-www-form-urlencoded"
NOT_OURS = "not what this site’s pages send"


def says(response, cause):
    assert response.status_code == 400
    return cause in response.text and "ALLOWED_HOSTS" not in response.text.replace(cause, "")


def test_an_unknown_host(client):
    assert says(client.get("/", headers={"Host": "cards.example.org"}), "ALLOWED_HOSTS")


@pytest.mark.parametrize("method", ["get", "post"])
def test_too_many_fields(client, method):
    assert says(getattr(client, method)("/accounts/login/", FIELDS), NOT_OURS)


@pytest.mark.parametrize("content_type", ["multipart/form-data", f"{FORM}; charset=latin-1"])
def test_a_form_that_cannot_be_read(client, content_type):
    assert says(client.generic("POST", "/", b"level=casual", content_type), NOT_OURS)


def test_a_session_that_ended_meanwhile(client, user, monkeypatch):
    monkeypatch.setattr(
        "django.contrib.sessions.middleware.SessionMiddleware.process_request",
        lambda self, request: setattr(request, "session", session),
    )
    session = client.session
    session.cycle_key = Mock()
    session.save = Mock(side_effect=UpdateError)
    assert says(sign_in(client), "in another tab")


def test_any_other_cause_is_not_quoted(client, monkeypatch):
    monkeypatch.setattr(
        "game.pages.learn.views.lessons", Mock(side_effect=SuspiciousOperation(7e77))
    )
    response = client.get("/learn/")
    assert says(response, NOT_OURS)
    assert "7e+77" not in response.text
