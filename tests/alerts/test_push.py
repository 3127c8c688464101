"""What is posted to a push service, and what happens when that goes wrong."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import transaction
from django.utils.http import urlsafe_base64_decode
from py_vapid import Vapid

from game.models import Subscription
from game.services.alerts import push as web_push
from game.services.alerts import sending
from tests.alerts.push import Device, subscribed
from tests.matches import guest_of, guest_with, play_to, share
from tests.pages import Page, visit

NO_PUSH_SERVICES = [
    "http://fcm.googleapis.com/a",
    "https://push.example/a",
    "https://fcm.googleapis.com.example/a",
    "https://fcm.googleapis.com@push.example/a",
    "https://push.example\\@fcm.googleapis.com/a",
    "https://push.example/.push.apple.com/a",
    "https://push.example#.notify.windows.com/a",
    "https://fcm.googleapis.com:8443/a",
    "https://fcm.googleapis.com/a\nb",
]


@pytest.fixture
def phone(client, push):
    guest_of(client)
    return subscribed(client, push)


def be_alerted(client):
    match = share(guest_with("b"), guest_of(client))
    play_to(match, 1)
    return match


def test_a_push_is_signed_with_the_pages_key_and_waits_for_a_phone_that_is_off(client, push, phone):
    be_alerted(client)
    push.deliver()
    ((_, headers, body),) = push.received
    (key,) = visit(client, "/alerts/").values("data-push-key")
    claims = json.loads(urlsafe_base64_decode(headers["Authorization"].split(".")[1]))

    assert push.addresses == [phone.fields["endpoint"]]
    assert Vapid.verify(headers["Authorization"])
    assert headers["Authorization"].endswith(f"k={key}")
    assert (claims["aud"], claims["sub"]) == ("https://fcm.googleapis.com", "https://testserver")
    assert int(headers["TTL"]) == 7 * 24 * 3600
    assert b"turn" not in body


def test_the_key_follows_from_the_secret_key_alone(settings):
    """So a restored backup has it, and so does every server of a site."""
    key, secret = web_push.public_key(), settings.SECRET_KEY
    settings.SECRET_KEY = secret[::-1]
    assert web_push.public_key() != key
    settings.SECRET_KEY = secret
    assert web_push.public_key() == key


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a:B-_c",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2b",
    ],
)
def test_the_browsers_services_are_known(endpoint):
    assert web_push.is_push_service(endpoint)


def test_no_other_address_is_stored_or_posted_to(client, push, phone):
    for endpoint in NO_PUSH_SERVICES:
        response = client.post("/alerts/", phone.fields | {"endpoint": endpoint})
        assert "push service is unknown here" in Page(response).text
        assert not Subscription.objects.filter(endpoint=endpoint)
        Subscription.objects.update(endpoint=endpoint)
        be_alerted(client)
        assert push.queued
        push.deliver()
    assert push.addresses == []


@pytest.mark.parametrize("fault", [{"p256dh": "BAAA"}, {"p256dh": "é"}, {"auth": ""}])
def test_keys_that_cannot_work_are_refused(client, push, fault):
    response = client.post("/alerts/", Device(push).fields | fault)
    assert "keys couldn’t be read" in Page(response).text
    assert not Subscription.objects.exists()


@pytest.mark.parametrize(
    ("status", "is_kept"),
    [(307, True), (403, False), (404, False), (410, False), (429, True), (500, True)],
)
def test_a_refusal_is_not_followed_or_retried(client, push, phone, caplog, status, is_kept):
    push.status = status
    be_alerted(client)
    push.deliver()
    assert len(push.addresses) == 1
    assert Subscription.objects.exists() == is_kept
    assert "fcm.googleapis.com" in caplog.text
    assert phone.path not in caplog.text


def test_play_goes_on_while_a_service_hangs(client, push, phone, monkeypatch):
    push.may_answer.clear()
    monkeypatch.setattr(web_push, "_TIMEOUT", 30)
    with ThreadPoolExecutor(1) as pool:
        monkeypatch.setattr(sending, "_pushes", pool)
        match = be_alerted(client)
        # Any sooner, and the next move would make the alert needless.
        assert push.was_asked.wait(30)
        queued_behind = pool.submit(int)
        assert play_to(match, 6).ply == 6
        assert not queued_behind.done()
        push.may_answer.set()


def test_a_service_that_never_answers_is_given_up(client, push, phone, monkeypatch, caplog):
    monkeypatch.setattr(web_push, "_TIMEOUT", 0.05)
    push.may_answer.clear()
    be_alerted(client)
    push.deliver()
    assert "Timeout" in caplog.text


def test_a_move_that_is_rolled_back_sends_nothing(client, push, phone):
    with transaction.atomic():
        be_alerted(client)
        transaction.set_rollback(True)
    assert push.queued == []
