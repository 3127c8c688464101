from datetime import timedelta
from random import Random

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.profile.services import delete_account
from game.models import Member, Room
from game.models.rooms import CODE_CHARACTERS, MAX_MEMBERS
from game.pages.rooms.urls import room_patterns
from game.services.errors import Refused
from game.services.rooms.members import enter_room
from game.web.rate_limits import WRONG_CODES
from tests.fuzzing.nonsense import NONSENSE
from tests.matches import guest_of, guest_with
from tests.pages import HTMX, Page, visit
from tests.races import at_once
from tests.rooms.rooms import act, clients, fall_silent, member_of, room_of, seat, undealt
from tests.users import download, sign_in, sign_up

pytestmark = pytest.mark.django_db


def test_opening_a_room_twice_opens_one_with_a_code_that_is_easy_to_say(client):
    form = visit(client, "/rooms/")
    pages = [form.press(client, "Open a room", name="Ada", room_name="<b>Us") for _ in range(2)]
    room = Room.objects.get()
    assert [page.path for page in pages] == [f"/r/{room.code}/"] * 2
    assert "<b>Us" not in pages[0].markup
    assert set(room.code) <= set(CODE_CHARACTERS)
    assert not set(CODE_CHARACTERS) & set("0O1IL2Z5S6G8BUV")


def test_case_and_spaces_do_not_matter_and_namesakes_are_numbered(client):
    room = room_of(Client())
    typed = " ".join(room.code.lower())
    page = visit(client, "/rooms/").press(client, "Enter", code=typed, name="ada")
    assert (page.path, str(member_of(client, room))) == (room.get_absolute_url(), "ada 2")
    assert visit(client, f"/r/{typed}/").path == page.path


def test_the_link_previews_the_room_and_joins_only_when_pressed(client):
    room = room_of(Client())
    page = visit(client, room)
    assert "Play Cassino at “Sunday”" in page.values("content")
    assert room.members.count() == 1
    assert "Here now: 2 of 2" in page.press(client, "Enter").text


def test_guessing_is_throttled_even_for_a_right_guess_but_not_for_a_member(client):
    own, other = room_of(client), room_of(Client())
    for _ in range(WRONG_CODES.per_person):
        assert client.get("/r/AAAAAA0/").status_code == 404
    assert client.get(other.get_absolute_url()).status_code == 429
    typed = client.post("/rooms/", {"code": other.code, "enter": ""})
    assert (typed.status_code, other.code in Page(typed).values("value")) == (429, True)
    assert client.get(own.get_absolute_url()).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_a_rush_for_the_last_places_fills_them_and_no_more():
    room = room_of(Client())
    Member.objects.bulk_create(Member(room=room, guest=n) for n in range(MAX_MEMBERS - 3))

    def enter(token):
        try:
            return enter_room(room=room, player=guest_with(token))
        except Refused as refusal:
            return str(refusal)

    answers = at_once(*[lambda token=token: enter(token) for token in "abcde"])
    assert answers.count("This room is full. It holds 40 members.") == 3
    assert room.members.count() == MAX_MEMBERS


def test_a_poll_brings_arrivals_and_silences():
    ada, bea = clients(2)
    room = room_of(ada, bea)
    poll = f"/rooms/{room.id}/poll/?version={room.version}"
    assert ada.get(poll).status_code == 204
    fall_silent(bea)
    assert "Here now: 1 of 2" in Page(ada.get(poll, headers=HTMX)).text


@pytest.mark.parametrize("route", [one.name for one in room_patterns])
def test_a_stranger_learns_and_changes_nothing(client, route):
    room = room_of(Client())
    url = reverse(route, args=[room.id])
    for response in (client.get(url, follow=True), client.post(url, follow=True)):
        assert room.code not in response.content.decode()
    assert Room.objects.get().version == room.version


@pytest.mark.parametrize("action", ["remove", "hand-on", "code", "seat", "swap"])
def test_only_the_host_decides(action):
    ada, bea, cy = clients(3)
    room = room_of(ada, bea, cy)
    fields = {"member": member_of(cy, room).id, "code": room.code, "seat": ["1 a", "2 b"]}
    fields |= {"game": "classic", "length": "round", "level": "casual", "seating_count": 0}
    assert "Only the room’s host" in act(bea, room, action, **fields).text
    assert Room.objects.get().version == room.version


def test_nonsense_from_the_host_is_refused(client):
    room, rng = room_of(client), Random(1)
    for action in ["remove", "hand-on", "code", "seat", "swap", "presence"] * 8:
        names = ("member", "code", "seat", "game", "length", "level", "seating_count", "state")
        data = {name: rng.choices(NONSENSE, k=2) for name in names}
        assert client.post(f"/rooms/{room.id}/{action}/", data).status_code < 500
        client.cookies.pop("messages", None)
    assert Room.objects.get().version == room.version


def test_a_removed_member_loses_their_seat_and_stays_out_until_there_is_a_new_code():
    ada, bea = clients(2)
    room = room_of(ada, bea)
    seat(ada, room)
    act(ada, room, "remove", member=member_of(bea, room).id)
    assert {one.name for one in undealt(room)[0].seats.all()} == {"Ada", "Mina"}
    assert "The host has removed you" in Page(bea.post(room.get_absolute_url())).text
    assert bea.get(f"/rooms/{room.id}/poll/").status_code == 404

    paths = {act(ada, room, "code", code=room.code).path for _ in range(2)}
    assert paths == {Room.objects.get().get_absolute_url()} != {room.get_absolute_url()}
    assert bea.get(room.get_absolute_url()).status_code == 404
    assert "2 of 2" in visit(bea, paths.pop()).press(bea, "Enter").text


def test_without_javascript_a_members_page_follows_a_new_code(client):
    room = room_of(client)
    (refresh,) = (one for one in visit(client, room).values("content") if "url=" in one)
    changed = act(client, room, "code", code=room.code)
    assert visit(client, refresh.partition("url=")[2]).path == changed.path


def test_a_room_is_handed_on_by_choice_or_by_leaving_and_goes_with_its_last_member():
    ada, bea, cy = clients(3)
    room = room_of(ada, bea, cy)
    act(ada, room, "hand-on", member=member_of(cy, room).id)
    assert str(room.members.get(is_host=True)) == "Cy"
    act(cy, room, "leave")
    assert str(room.members.get(is_host=True)) == "Ada"
    for client in (ada, bea, bea):
        act(client, room, "leave")
    assert not Room.objects.exists()


def test_a_room_follows_a_guest_into_an_account_its_download_and_its_deletion():
    ada, bea = clients(2)
    room = room_of(ada, bea)
    sign_up(ada)
    assert "Seat everyone" in visit(ada, room).text
    (data,) = download(ada)["rooms"]
    assert (data["name"], data["is_host"]) == ("Sunday", True)
    delete_account(user=User.objects.get())
    assert str(room.members.get(is_host=True)) == "Bea"


def test_signing_in_to_an_account_that_is_a_member_makes_one_member(client, user):
    room = room_of(client)
    Member.objects.create(room=room, user=user)
    sign_in(client)
    assert list(room.members.values_list("user", "is_host")) == [(user.pk, True)]


def test_clear_guests_takes_long_absent_guests_out(capsys):
    ada, bea = clients(2)
    kept, _emptied = room_of(ada, bea), room_of(ada)
    Member.objects.of(guest_of(ada)).update(seen_at=timezone.now() - timedelta(days=400))
    call_command("clear_guests")
    assert "places in rooms deleted: 2" in capsys.readouterr().out
    assert (Room.objects.get(), str(kept.members.get(is_host=True))) == (kept, "Bea")


def test_staff_inspect_close_and_reopen_a_room(client, admin_client):
    room = room_of(client, Client())
    seat(client, room)
    assert (
        "Ada guest, host, here" in visit(admin_client, f"/admin/game/room/{room.id}/change/").text
    )
    assert "Bea" in visit(admin_client, f"/admin/game/match/?room={room.id}").text
    assert "Sunday" in visit(admin_client, f"/admin/game/room/?q={room.spaced_code.lower()}").text
    admin_client.post("/admin/game/room/", {"action": "close", "_selected_action": room.id})
    assert "closed by the site’s staff" in Page(client.get(room.get_absolute_url())).text
    assert undealt(room) == []
    for action in ("clear_names", "reopen"):
        admin_client.post("/admin/game/room/", {"action": action, "_selected_action": room.id})
    assert not {"Sunday", "Ada"} & set(visit(client, room).text.split())


def test_a_guests_portrait_follows_them_into_a_room(client):
    client.post("/settings/", {"portrait": "QH"})
    visit(client, "/rooms/").press(client, "Open a room", name="Ada")
    assert Room.objects.get().members.get().player.portrait == "QH"
    client.post("/settings/", {"portrait": "KS"})
    assert Room.objects.get().members.get().player.portrait == "KS"
