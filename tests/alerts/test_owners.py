"""Whose a subscription is, and when it goes."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.profile.services import delete_account
from game.models import Subscription
from game.services.alerts.subscriptions import MOST_BROWSERS
from tests.alerts.push import subscribed
from tests.matches import guest_of, guest_with, play_to, share, start
from tests.pages import visit
from tests.users import download, make_user, player_of, sign_in, signed_in


def alert(player):
    play_to(share(guest_with("b"), player), 1)


def test_it_follows_a_guest_who_signs_in_and_stops_on_signing_out(client, push):
    user, guest = make_user(), guest_of(client)
    phone, laptop = subscribed(client, push), subscribed(signed_in(user), push)
    sign_in(client)
    alert(player_of(user))
    assert (len(phone.news()), len(laptop.news())) == (1, 1)

    client.post("/accounts/logout/")
    alert(player_of(user))
    alert(guest)
    assert (len(phone.news()), len(laptop.news())) == (0, 1)


@pytest.mark.parametrize("has_account", [False, True])
def test_it_stops_in_the_browser_that_a_guest_has_moved_from(client, push, has_account):
    user, friend = make_user(), Client()
    new, player = (signed_in(user), player_of(user)) if has_account else (friend, guest_of(friend))
    start(guest_of(client))
    old_phone, new_phone = subscribed(client, push), subscribed(new, push)
    new.post(visit(client, "/you/other-browser/").values("data-link")[0])
    alert(player)
    assert (len(old_phone.news()), len(new_phone.news())) == (0, 1)


def test_it_stops_when_someone_else_signs_in_after_a_lapsed_session(push):
    bea = make_user("bea")
    client = signed_in(bea)
    phone = subscribed(client, push)
    del client.cookies["sessionid"]
    make_user()
    sign_in(client)
    alert(player_of(bea))
    assert phone.news() == []


def test_asking_twice_is_one_subscription_even_with_new_cookies(client, friend, push):
    phone = subscribed(client, push)
    for browser in (client, friend):
        browser.post("/alerts/", phone.fields)
        assert Subscription.objects.get().guest == guest_of(browser).guest


def test_a_user_keeps_their_latest_browsers_and_can_stop_them_all(push):
    user = make_user()
    devices = [subscribed(signed_in(user), push) for _ in range(MOST_BROWSERS + 1)]
    alert(player_of(user))
    assert [len(device.news()) for device in devices] == [0] + [1] * MOST_BROWSERS

    client = signed_in(user)
    alert(player_of(user))
    visit(client, "/alerts/").press(client, "Stop all alerts")
    assert not any(device.news() for device in devices)


def test_it_is_in_the_download_and_goes_with_the_account(push):
    user = make_user()
    client = signed_in(user)
    phone = subscribed(client, push)
    listed = [(alert["by"], alert["endpoint"]) for alert in download(client)["alerts"]]
    assert listed == [("email", ""), ("push", phone.fields["endpoint"])]
    delete_account(user=user)
    assert not Subscription.objects.exists()


def test_clear_guests_takes_only_those_of_guests_who_have_gone(client, friend, push):
    for browser in (client, friend, signed_in(make_user())):
        subscribed(browser, push)
    Subscription.objects.update(asked_at=timezone.now() - timedelta(days=400))
    start(guest_of(friend))
    subscribed(Client(), push)
    call_command("clear_guests")
    assert not Subscription.objects.of(guest_of(client))
    assert Subscription.objects.count() == 4
