import logging
import smtplib
from unittest.mock import Mock

import pytest
from django.db import IntegrityError, transaction
from django.test import Client

from game.models import Round
from tests.users import make_user


@pytest.fixture
def log(caplog):
    """What the site's own handler would write."""
    (console,) = (handler for handler in logging.root.handlers if handler.name == "console")
    caplog.handler.setFormatter(console.formatter)
    return caplog


def test_a_crash_is_logged_with_its_traceback_and_no_secrets(
    match, client, settings, monkeypatch, log
):
    deck = match.rounds.get().deck
    crash = Mock(side_effect=ValueError(deck, match.secret, settings.SECRET_KEY))
    monkeypatch.setattr("allauth.account.views.PasswordResetFromKeyView.dispatch", crash)
    client.raise_request_exception = False

    assert client.get("/accounts/password/reset/key/1-emailed-key/").status_code == 500
    assert "Traceback" in log.text
    for secret in ("emailed-key", match.secret, settings.SECRET_KEY, *deck.split()):
        assert secret not in log.text


ID = "5c0ffee5-1234-4abc-8def-0123456789ab"
LINKS = [
    ("/you/other-browser/1:1vXyZa:Live-token_9/", "Live-token"),
    (f"/matches/{ID}/join/", ID[9:]),
    ("/r/HJKWXY/", "HJKWXY"),
    ("/r/hjk%20wxy/", "wxy"),
    ("/accounts/confirm-email/MQ:1vXyZa:emailed/", "emailed"),
    ("/accounts/login/?next=/r/HJK479/", "HJK479"),
    ("/accounts/login/?next=%2Fr%2FHJK479%2F", "HJK479"),
    ("/rooms/?name=Ada&code=HJK479", "HJK479"),
]


@pytest.mark.parametrize(("link", "secret"), LINKS)
def test_a_refused_form_logs_no_link_that_it_was_sent_to_or_from(db, log, link, secret):
    client = Client(enforce_csrf_checks=True)
    assert client.post(link).status_code == 403
    referer = {"Referer": f"https://elsewhere.example{link}"}
    assert client.post("/new/", secure=True, headers=referer).status_code == 403
    assert f"https://elsewhere.example{link[:3]}" in log.text
    assert secret not in log.text


@pytest.mark.parametrize(("link", "secret"), LINKS)
def test_a_crash_logs_no_link(db, client, monkeypatch, log, link, secret):
    def crash(self, request):
        raise ValueError(request.get_full_path())

    monkeypatch.setattr("django.middleware.common.CommonMiddleware.process_request", crash)
    client.raise_request_exception = False
    assert client.get(link).status_code == 500
    assert f"Internal Server Error: {link[:3]}" in log.text
    assert secret not in log.text


def test_a_failing_row_is_not_quoted(match, log):
    with pytest.raises(IntegrityError) as failure, transaction.atomic():
        Round.objects.update(deck="the hidden" + " order", dealer=None)
    logging.getLogger("django.request").error("Failed", exc_info=failure.value)

    assert "IntegrityError" in log.text
    assert "the hidden order" not in log.text


def test_a_failing_mail_server_is_explained(db, client, settings, monkeypatch, log):
    settings.EMAIL_BACKEND = "cassino_site.mail.EmailBackend"
    monkeypatch.setattr(smtplib, "SMTP", Mock(side_effect=ConnectionRefusedError))
    make_user(email="ada@example.org")

    response = client.post("/accounts/password/reset/", {"email": "ada@example.org"})
    assert response.status_code == 503
    assert "could not be sent" in response.text
    assert "ConnectionRefusedError" in log.text


@pytest.mark.parametrize("address", ["203.0.113.9", "2001:db8::9"])
def test_a_malformed_request_is_logged_without_its_address(log, address):
    logging.getLogger("test").warning("Invalid request from ip=%s: Invalid method", address)
    assert "from ip=[hidden]: Invalid method" in log.text
