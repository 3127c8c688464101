"""Someone who waits in the lobby hears of their table wherever they are."""

import pytest
from django.test import Client

from game.models import Match
from tests.matches import guest_of, let_pass, start
from tests.pages import HTMX, Page, post, visit
from tests.rooms.rooms import fall_silent, room_of

pytestmark = pytest.mark.django_db


def seek(client):
    return Match.objects.get(id=client.post("/lobby/").url.split("/")[2])


def test_a_call_reaches_every_page(client, friend):
    solo, room = start(guest_of(client)).get_absolute_url(), room_of(client)
    table = seek(client)
    poll = f"{table.get_absolute_url()}call/poll/?present"
    pages = ["/", "/puzzles/", "/learn/lessons/", "/daily/", "/new/", "/accounts/login/"]
    for address in [*pages, solo, f"{solo}fair-deal/", room.get_absolute_url()]:
        page = visit(client, address)
        assert page.text.count("You will be called") == page.values("data-live").count(poll) == 1
        assert "data-lobby" in page.markup
    seek(friend)
    assert "Your table is ready" in Page(client.get(poll, headers=HTMX)).text


def test_a_table_that_closed_is_said_once_unless_its_host_closed_it(client, friend):
    seek(client)
    fall_silent(client)
    post(friend, seek(friend), "withdraw")
    visit(Client(), "/lobby/")
    assert "has closed" not in visit(friend, "/puzzles/").text
    assert ["has closed" in visit(client, "/puzzles/").text for _ in range(2)] == [True, False]


@pytest.mark.parametrize(
    ("action", "said"),
    [("resign", "ended while you were away"), ("stand-in", "is playing your seat")],
)
def test_a_missed_call_is_said_once(client, friend, action, said):
    seek(client)
    table = seek(friend)
    let_pass(table, minutes=2)
    post(friend, table, action, seat=0)
    assert said not in visit(friend, "/puzzles/").text
    assert [said in visit(client, "/puzzles/").text for _ in range(2)] == [True, False]


def test_after_handing_over_a_seeker_gets_a_new_table(client, friend):
    seek(client)
    table = seek(friend)
    post(client, table, "stand-in")
    assert seek(client).status == "waiting"
