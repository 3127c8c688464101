import pytest

from game.services.matches.starting import Entry, Setup, start_match
from game.services.rooms.members import open_room
from tests.matches import guest_of, guest_with
from tests.pages import visit
from tests.rooms.rooms import seat, sit_down

pytestmark = pytest.mark.django_db


def test_guests_with_no_name_are_told_apart_whoever_reads(client, spanish):
    room = open_room(name="", host=guest_of(client))
    page = visit(spanish, room).press(spanish, "Entrar")
    assert '<h1><bdi translate="no">Sala</bdi></h1>' in page.markup
    assert "Invitado organiza Invitado 2" in page.text
    assert "Guest host Guest 2" in visit(client, room).text

    seat(client, room)
    (match,) = sit_down(room)
    assert {one.name for one in match.seats.all()} == {"Guest", "Guest 2"}


def test_the_lobbys_kept_lists_are_in_each_readers_language(client, spanish):
    setup = Setup(levels=("open",), hints_allowed=True).for_strangers()
    start_match(entry=Entry(guest_with("host")), setup=setup)
    # A first visit changes the lobby, and with it the lists.
    for _ in range(3):
        assert "Invitado Clásico a 21 · con pistas" in visit(spanish, "/lobby/").text
        assert "Guest Classic to 21 · hints allowed" in visit(client, "/lobby/").text
