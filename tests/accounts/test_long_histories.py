"""Changes to many matches are made in short transactions, which a crash leaves whole."""

from unittest import mock

import pytest
from django.db import OperationalError

from accounts.credit import services
from accounts.models import User
from game.models import Match
from game.services.matches import owners
from tests.admin.staff import staff_with, url
from tests.audits import verify
from tests.matches import guest_of, play_to, start
from tests.users import player_of, sign_in

pytestmark = pytest.mark.django_db(transaction=True)


def failing_the_second_time(module, name):
    effects = [mock.DEFAULT, OperationalError]
    return mock.patch.object(module, name, wraps=getattr(module, name), side_effect=effects)


def test_a_sign_in_that_fails_halfway_is_finished_by_the_next(client, user, monkeypatch):
    client.raise_request_exception = False
    monkeypatch.setattr(owners, "CLAIM_BATCH", 1)
    as_ended = [start(guest_of(client), target=1) for _ in range(3)][::-1]
    for match in as_ended:
        play_to(match)

    with failing_the_second_time(services, "pay_seats"):
        assert sign_in(client).status_code == 503
    assert user.seats.get().match == user.ledger.get().match == as_ended[0]

    assert sign_in(client).status_code == 302
    assert [line.match for line in user.ledger.order_by("id")] == as_ended
    verify()


def test_a_deletion_that_fails_halfway_is_finished_by_the_next(user, monkeypatch):
    monkeypatch.setattr(owners, "DELETE_BATCH", 1)
    for _ in range(3):
        start(player_of(user))
    staff, address = staff_with("view_user", "delete_user"), url("accounts_user_delete", user.pk)
    staff.raise_request_exception = False

    with failing_the_second_time(owners, "_delete_solo_matches"):
        assert staff.post(address, {"post": "yes"}).status_code == 503
    assert user.seats.count() == 2
    verify()

    staff.post(address, {"post": "yes"})
    assert not Match.objects.exists()
    assert not User.objects.filter(pk=user.pk).exists()
