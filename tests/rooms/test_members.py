"""Coming and going in a room, and what its host can do for a class."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.profile.presenters.statistics import statistics_of
from game.models import Match, Member
from game.models.rooms import tidy_code
from game.players import Player
from game.services.rooms.members import enter_room
from tests.audits import verify
from tests.matches import guest_of, play_to, stand_in_to_the_end, state_of, trailing
from tests.pages import HTMX, Page, post, visit
from tests.rooms.rooms import (
    act,
    fall_silent,
    member_of,
    room_of,
    seat,
    sit_down,
    standings,
    undealt,
)
from tests.users import make_user, sign_in, sign_up, signed_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def room(client, friend):
    return room_of(client, friend)


@pytest.fixture
def table(client, room):
    seat(client, room)
    return sit_down(room)[0]


def test_a_win_that_the_computer_played_is_said_everywhere_and_not_counted(
    client, friend, room, table
):
    play_to(table, 2, choose=trailing)
    post(friend, table, "stand-in")
    stand_in_to_the_end(table, choose=trailing)
    at = table.get_absolute_url()
    for page in ("", "review/", "replay/48/"):
        assert (
            "played 23 of your 24 moves, so this win doesn’t count" in visit(friend, at + page).text
        )
    for reader in (client, Client()):
        assert "played 23 of Bea’s 24 moves, so their win doesn’t count" in visit(reader, at).text
    for page in ("/", "/matches/"):
        assert "The computer played most of your moves" in visit(friend, page).text
    assert standings(room) == {"Ada": (0, 1), "Bea": (0, 0)}
    for one in (client, friend):
        post(one, table, "rematch")
    assert "Series 0–0" in visit(friend, state_of(table).match.rematch).text
    sign_up(friend, "bea")
    assert statistics_of(room.members.get(is_host=False).user).overall[1:] == (0, 0, 0)
    verify()


def test_a_removed_member_is_told_and_has_no_rematch(client, friend, room, table):
    version = state_of(table).match.version
    act(client, room, "remove", member=member_of(friend, room).id)
    polled = friend.get(f"{table.get_absolute_url()}poll/?version={version}", headers=HTMX)
    assert "removed you" in Page(polled).text
    play_to(table)
    for address in (
        table.get_absolute_url(),
        "/rooms/",
        f"/rooms/{room.id}/",
        f"/rooms/{room.id}/manage/",
    ):
        assert "The host has removed you" in Page(friend.get(address)).text
    assert "removed you" in Page(post(friend, table, "rematch")).text
    assert Match.objects.count() == 1
    post(client, table, "rematch")
    offer = state_of(table).match.rematch
    assert "removed you" in Page(post(friend, offer, "join")).text
    assert "Only the room’s members" in Page(post(Client(), offer, "join")).text


def test_leaving_and_coming_back_seats_nobody_twice(client, friend, room, table):
    act(friend, room, "leave")
    friend.post(room.get_absolute_url(), {"name": "Bea"})
    assert "still playing" in seat(client, room).text
    play_to(table)
    assert [played for _won, played in standings(room).values()] == [1, 1]


def test_a_seat_is_not_taken_back_from_another_of_the_rooms_tables(client, friend, room, table):
    post(friend, table, "stand-in")
    seat(client, room)
    sit_down(room)
    assert "another of this room’s tables" in Page(post(friend, table, "take-back")).text
    assert state_of(table).seat_of(guest_of(friend)).has_stand_in


@pytest.mark.parametrize("how", ["enters", "signs in"])
def test_a_guest_gives_way_to_an_account_of_the_same_name(room, how):
    user, third = make_user("bea"), Client()
    if how == "enters":
        signed_in(user).post(room.get_absolute_url())
    else:
        third.post(room.get_absolute_url(), {"name": "Cy"})
        sign_in(third, "bea")
    assert sorted(map(str, room.members.all())) == ["Ada", "Bea 2", "bea"]


def test_a_member_on_the_settings_page_is_here_and_is_called(client, friend, room):
    fall_silent(friend)
    page = visit(friend, f"/rooms/{room.id}/manage/")
    assert member_of(friend, room).is_present
    fall_silent(friend)
    (poll,) = page.values("data-live")
    friend.get(poll, headers=HTMX)
    seat(client, room)
    assert "Your next table is ready" in Page(friend.get(poll, headers=HTMX)).text


def test_a_member_takes_over_from_a_host_who_has_gone_and_who_can_take_it_back(
    client, friend, room
):
    assert "Take over" not in visit(friend, room).text
    fall_silent(client)
    page = visit(friend, room)
    assert "once the host has been away" in page.press(friend, "Take over").text
    Member.objects.filter(is_host=True).update(seen_at=timezone.now() - timedelta(minutes=6))
    assert "Seat everyone" in visit(friend, room).press(friend, "Take over").text
    for action in ("remove", "reissue"):
        act(friend, room, action, member=member_of(client, room).id)
    assert "Seat everyone" in visit(client, room).press(client, "Take the room back").text
    assert "once the host has been away" in act(friend, room, "take-over").text


@pytest.mark.parametrize(
    "text",
    [
        "ac7 x4k",
        " A-C-7-X-4-K ",
        "https://cards.example/r/AC7X4K/",
        "cards.example/play/r/ac7x4k?utm=acdefh",
        "<https://cards.example/r/AC7%20X4K>.",
        "Come and play! The code is AC7 X4K, repeat it to Ann.",
        "Room code: ac7x4k",
        "\uff21\uff23\uff17\uff38\uff14\uff2b",
        "\u0430\u04417\u04454\u043a",
    ],
)
def test_a_code_is_read_however_it_comes(room, text):
    assert tidy_code(text) == "AC7X4K"
    type(room).objects.filter(id=room.id).update(code="AC7X4K")
    assert Client().post("/rooms/", {"code": text, "enter": ""}).url == "/r/AC7X4K/"


def test_a_guests_name_is_remembered_wherever_it_is_asked(client, friend, room):
    invitation = f"{Client().post('/new/', {'game': 'classic', 'seat_1': 'open'}).url}join/"
    for address in (invitation, "/new/?listed", "/lobby/", "/rooms/"):
        (field,) = [one for one in visit(friend, address).elements if one.get("name") == "name"]
        assert field["value"] == "Bea"


def test_a_host_seats_a_class_of_forty_with_hints_and_sits_out(client, room):
    for number in range(38):
        enter_room(room=room, player=Player(guest=str(number), name=f"Pupil {number}"))
    assert "It holds 40" in Page(Client().post(room.get_absolute_url())).text
    page = seat(client, room, hints_allowed="on", host_sits_out="on")
    assert [match.hints_allowed for match in undealt(room)] == [True] * 20
    assert list(room.members.filter(table=None)) == [member_of(client, room)]
    assert {one["name"] for one in page.elements if "checked" in one} == {
        "hints_allowed",
        "host_sits_out",
    }
    seat(client, room)
    assert not room.members.filter(table=None)
    assert not any(match.hints_allowed for match in undealt(room))


def test_the_host_renames_a_guest_in_the_room_and_at_its_tables(client, friend, room, table):
    member = member_of(friend, room).id
    assert "Only the room’s host" in act(friend, room, "rename", member=member, name="Boss").text
    for name, refusal in [("ADA", "has that name"), ("Mina", "the site uses"), (" ", "letters")]:
        assert refusal in act(client, room, "rename", member=member, name=name).text
    act(client, room, "rename", member=member, name=" Beatriz ")
    assert (
        member_of(friend, room).name == state_of(table).seat_of(guest_of(friend)).name == "Beatriz"
    )
