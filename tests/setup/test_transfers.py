from datetime import timedelta
from unittest import mock

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import RatingChange
from tests.accounts.ratings import rated
from tests.audits import faults_in
from tests.matches import guest_of, let_pass, play_to, share, state_of, won_by
from tests.pages import Page, post, visit
from tests.races import at_once
from tests.rooms.rooms import clients, member_of, room_of, seat, sit_down
from tests.users import make_user, player_of, signed_in

pytestmark = pytest.mark.django_db


def page_of(client, match):
    return visit(client, f"{match.get_absolute_url()}other-browser/")


def link_of(client, match):
    return page_of(client, match).values("data-link")[0]


def test_a_link_moves_the_seat_once_and_the_old_browser_is_told():
    host, old, new, late = clients(4)
    match = share(guest_of(host), guest_of(old, "Bea"))
    link = link_of(old, match)
    assert "has not been used" in visit(old, link).text
    question = visit(new, link)
    assert state_of(match).seat_of(guest_of(old))
    assert [question.press(new, "Take the seat").phase for _ in range(2)] == ["waiting"] * 2
    assert state_of(match).seat_of(guest_of(new)).name == "Bea"
    assert "Your seat has moved" in Page(old.get(match.get_absolute_url())).text
    assert "has been used" in Page(late.post(link)).text
    assert not state_of(match).match.is_reissued

    old.post(link_of(new, match))
    assert "has been used" in Page(late.post(link)).text


def test_an_old_link_says_so(client):
    match = share(guest_of(client), guest_of(Client()))
    link, later = link_of(client, match), timezone.now() + timedelta(minutes=61)
    with mock.patch("time.time", return_value=later.timestamp()):
        assert "over an hour old" in Page(Client().post(link)).text


@pytest.mark.django_db(transaction=True)
def test_of_two_browsers_at_once_one_gets_the_seat(client):
    link = link_of(client, share(guest_of(client), guest_of(Client())))
    statuses = at_once(*[lambda: Client().post(link).status_code] * 2)
    assert sorted(statuses) == [302, 409]


def test_the_place_in_the_room_moves_too():
    old, other, new = clients(3)
    room = room_of(old, other)
    seat(old, room)
    (match,) = sit_down(room)
    new.post(link_of(old, match))
    assert member_of(new, room).is_host


def test_a_reissue_is_told_to_everyone_and_forgoes_the_bonus(user):
    host, old, new = signed_in(user), Client(), Client()
    match = share(player_of(user), guest_of(old, "Bea"))
    page = page_of(host, match)
    links = [page.press(host, "Reissue Bea").values("data-link") for _ in range(2)]
    assert post(old, match, "move", ply=0).status_code == 404
    assert "reissued" in Page(old.get(match.get_absolute_url())).text
    new.post(links[0][0])
    for client in (host, new):
        assert "Bea’s seat was reissued" in visit(client, match).text
    assert not page_of(host, match).values("data-link")
    play_to(match, choose=won_by(0))
    assert user.ledger.get().amount == 10
    assert faults_in(match) == []


def test_only_the_host_reissues_unless_it_is_the_host_who_has_gone():
    host, friend = clients(2)
    match = share(guest_of(host), guest_of(friend))
    assert post(friend, match, "other-browser", seat=0).status_code == 409
    let_pass(match, minutes=6)
    post(friend, match, "other-browser", seat=0)
    assert len(page_of(friend, match).values("data-link")) == 2


def test_a_rated_loss_cannot_be_dodged_by_reissuing_a_player_who_is_there(user):
    host, match = signed_in(user), rated(user, make_user("b"))
    play_to(match, 1)
    assert post(host, match, "other-browser", seat=1).status_code == 409
    let_pass(match, minutes=6)
    post(host, match, "other-browser", seat=1)
    play_to(match, 9)
    post(host, match, "resign")
    assert (state_of(match).match.is_rated, RatingChange.objects.count()) == (False, 0)


def test_at_a_rooms_table_nobody_can_take_the_seat_of_a_player_who_is_there():
    everyone = clients(2)
    room = room_of(*everyone)
    seat(everyone[0], room)
    (match,) = sit_down(room)
    for client in everyone:
        for number in (0, 1):
            assert post(client, match, "other-browser", seat=number).status_code == 409


def test_an_account_is_told_that_its_seat_was_reissued(user, client):
    match = share(guest_of(client), player_of(user))
    play_to(match, 1)
    let_pass(match, minutes=6)
    post(client, match, "other-browser", seat=1)
    assert "has been reissued" in Page(signed_in(user).get(match.get_absolute_url())).text
