"""People drawn round a table, and the one thing to do first."""

import pytest
from django.test import Client

from tests.pages import visit
from tests.rooms.rooms import room_of, seat, undealt

pytestmark = pytest.mark.django_db


def test_a_host_is_led_to_invite_and_then_to_seat(client):
    room = room_of(client)
    alone = visit(client, room)
    assert "Open seat" in alone.text
    assert "button--primary" not in alone.button("Seat everyone")["class"]

    visit(bea := Client(), room).press(bea, "Enter", name="Bea")
    joined = visit(client, room)
    assert "Open seat" not in joined.text
    assert "button--primary" in joined.button("Seat everyone")["class"]
    assert len(alone.values("data-link")) == len(joined.values("data-link")) == 1


def test_an_invitation_names_no_member_but_the_host(client):
    text = visit(Client(), room_of(client, Client())).text
    assert ("Ada" in text, "Bea" in text) == (True, False)


def test_taking_a_seat_asks_for_no_cut(client):
    seat(client, room := room_of(client, bea := Client()))
    page = visit(bea, undealt(room)[0])
    assert page.button("Take my seat")
    assert "Cut the deck" not in page.text
