"""Nothing waits for the server's clock to catch up."""

import time
from contextlib import contextmanager
from datetime import timedelta
from unittest import mock

import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from game.models import Review, Usage
from game.web import rate_limits
from tests.clock import at
from tests.matches import guest_of, play_to, share
from tests.pages import post, visit
from tests.rooms.rooms import clients, member_of, room_of
from tests.users import sign_in

pytestmark = pytest.mark.django_db

DAY = 24 * 3600


@contextmanager
def clock_fast_by(seconds):
    with (
        at((timezone.now() + timedelta(seconds=seconds)).isoformat()),
        mock.patch("time.time", return_value=time.time() + seconds),
    ):
        yield


# Another server's clock may be a few seconds ahead, and what it counts must hold.
fast_clocks = pytest.mark.parametrize(("ahead", "holds"), [(DAY, False), (20, True)])


@fast_clocks
def test_our_own_limits(client, ahead, holds):
    with clock_fast_by(ahead):
        client.post("/")
        Usage.objects.update(count=rate_limits.NEW_MATCHES.per_address)
    assert client.post("/").status_code == (429 if holds else 302)


@fast_clocks
def test_the_limit_on_wrong_codes(client, ahead, holds):
    room = room_of(Client())
    with clock_fast_by(ahead):
        client.get("/r/WRONG/")
        Usage.objects.update(count=rate_limits.WRONG_CODES.per_address)
    assert client.get(room.get_absolute_url()).status_code == (429 if holds else 200)


@fast_clocks
def test_the_limit_on_wrong_passwords(client, user, ahead, holds):
    with clock_fast_by(ahead):
        for _ in range(5):
            sign_in(client, password="not the password")
    assert sign_in(client).status_code == (200 if holds else 302)


@fast_clocks
def test_the_lock_that_a_killed_worker_left_on_that_limit(ahead, holds):
    lock = "allauth:rl:login:lock"
    with clock_fast_by(ahead):
        cache.add(lock, True, timeout=10)
    assert cache.add(lock, True, timeout=10) != holds


@fast_clocks
def test_the_lease_that_a_killed_worker_left_on_a_review(client, match, ahead, holds):
    seat = play_to(match).seats[0]
    Review.objects.create(seat=seat, busy_until=timezone.now() + timedelta(seconds=ahead))
    post(client, match, "review-work")
    assert (Review.objects.get().next_ply == 0) == holds


def test_only_those_who_still_poll_stay_in_a_room():
    ada, bea = clients(2)
    room = room_of(ada, bea)
    poll = reverse("room-poll", args=[room.id])
    with clock_fast_by(DAY):
        ada.get(poll)
        bea.get(poll)
    assert not room.members.present().exists()
    assert "Here now: 1 of 2" in visit(ada, poll).text
    assert member_of(bea, room).present_until is None
    assert "Here now: 2 of 2" in visit(bea, poll).text


@fast_clocks
def test_a_phrase(ahead, holds):
    ada, bea = clients(2)
    match = share(guest_of(ada), guest_of(bea))
    with clock_fast_by(ahead):
        post(ada, match, "say", phrase="hello")
    assert bool(visit(bea, match).values("data-said")) == holds
