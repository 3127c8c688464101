"""Account changes that meet play. These matter most on PostgreSQL, which locks row by row."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import User
from accounts.profile.services import clear_name, delete_account
from game.models import Seat
from tests.audits import verify
from tests.matches import guest_of, play_to, share, start, won_by
from tests.pages import post
from tests.races import at_once
from tests.users import make_user, player_of, signed_in

pytestmark = pytest.mark.django_db(transaction=True)

TRIES = 8


def test_clearing_a_name_during_the_last_move():
    for number in range(TRIES):
        user = make_user(f"user{number}")
        match = share(player_of(user), guest_of(Client()), target=1)
        play_to(match, 47, choose=won_by(0))
        at_once(lambda m=match: play_to(m), lambda u=user: clear_name(user=u))
        assert (user.ledger.count(), match.seats.first().name) == (1, f"Player {user.pk}")


def minas_move(user):
    match, client = start(player_of(user)), signed_in(user)
    play_to(match, 1)
    return lambda: post(client, match, "computer", ply=1)


def a_new_match(user):
    client = signed_in(user)
    return lambda: client.post("/")


def a_friend_joining(user):
    match = share(player_of(user))
    return lambda: Client().post(reverse("join", args=[match.id]), follow=True)


def joining_a_friend(user):
    match, client = share(guest_of(Client())), signed_in(user)
    return lambda: client.post(reverse("join", args=[match.id]))


def a_review(user):
    match, client = start(player_of(user)), signed_in(user)
    post(client, match, "drop")
    return lambda: post(client, match, "review-work")


@pytest.mark.parametrize(
    "other", [minas_move, a_new_match, a_friend_joining, joining_a_friend, a_review]
)
def test_deleting_an_account_always_works_and_crashes_nothing(other):
    for number in range(TRIES):
        user = make_user(f"user{number}")
        request, doomed = other(user), User.objects.get(pk=user.pk)
        response, _ = at_once(request, lambda u=doomed: delete_account(user=u))
        assert response.status_code < 500
        assert not User.objects.exists()
        assert not Seat.objects.filter(name=user.username).exists()
    verify()
