"""A room, or a member of it, may go between any two queries of a request."""

from itertools import count
from unittest import mock

import pytest
from django.db import IntegrityError, connection, connections
from django.urls import reverse

from game.models import Member
from game.services.rooms.members import leave_rooms
from game.services.transfers import link_token
from tests.matches import guest_of, play_to, state_of
from tests.pages import HTMX
from tests.rooms.rooms import clients, member_of, room_of, seat, sit_down, undealt

pytestmark = pytest.mark.django_db(transaction=True)

SEATING = {"game": "classic", "length": "round", "level": "casual", "seating_count": 0}


def in_the_room(method, name, **data):
    def prepare(host, other, room):
        fields = {"member": member_of(other, room).id, "code": room.code, **data}
        return lambda: getattr(host, method)(reverse(name, args=[room.id]), fields)

    return prepare


def by_its_code(method, *, is_member):
    def prepare(host, other, room):
        visitor = host if is_member else clients(1)[0]
        return lambda: getattr(visitor, method)(room.get_absolute_url(), {"name": "Cy"})

    return prepare


def at_a_table(method, page, stage):
    def prepare(host, other, room):
        seat(host, room)
        (match,) = undealt(room)
        if stage == "waiting":
            other.post(f"{match.get_absolute_url()}join/")
        else:
            sit_down(room)
        if stage == "over":
            play_to(match)
        fields = {"seat": state_of(match).seat_of(guest_of(other)).number}
        return lambda: getattr(host, method)(match.get_absolute_url() + page, fields)

    return prepare


def moving_a_seat(host, other, room):
    seat(host, room)
    sit_down(room)
    token = link_token(guest=guest_of(host).guest)
    return lambda: clients(1)[0].post(reverse("move-here", args=[token]))


REQUESTS = {
    "poll": lambda host, other, room: (
        lambda: host.get(reverse("room-poll", args=[room.id]), headers=HTMX)
    ),
    "call": in_the_room("get", "room-call-poll"),
    "by id": in_the_room("get", "room-by-id"),
    "manage": in_the_room("get", "room-manage"),
    "presence": in_the_room("post", "room-presence", state="here"),
    "seat": in_the_room("post", "room-seat", **SEATING),
    "remove": in_the_room("post", "room-remove"),
    "hand on": in_the_room("post", "room-hand-on"),
    "code": in_the_room("post", "room-code"),
    "leave": in_the_room("post", "room-leave"),
    "page": by_its_code("get", is_member=True),
    "invitation": by_its_code("get", is_member=False),
    "enter": by_its_code("post", is_member=False),
    "waiting table": at_a_table("get", "", "waiting"),
    "sit down": at_a_table("post", "join/", "waiting"),
    "get up": at_a_table("post", "withdraw/", "waiting"),
    "table": at_a_table("get", "", "live"),
    "watch": at_a_table("get", "watch/", "live"),
    "result": at_a_table("get", "", "over"),
    "rematch": at_a_table("post", "rematch/", "over"),
    "move a seat": moving_a_seat,
}


def everyone_leaves(room):
    """By a connection of its own. A thread could wait for the lock of a `cached_property`."""
    own, connections["default"] = connections["default"], connections.create_connection("default")
    try:
        leave_rooms(members=Member.objects.filter(room=room))
    finally:
        connection.close()
        connections["default"] = own


def answer_when_deserted(request, room, before_query):
    """Returns nothing if the request makes fewer queries than that, outside its transactions."""
    queries = count()

    def desert(execute, sql, *args):
        holds_no_lock = not connection.in_atomic_block or is_first_of_a_transaction()
        if holds_no_lock and next(queries) == before_query:
            everyone_leaves(room)
        return execute(sql, *args)

    def is_first_of_a_transaction():
        # SQLite's begin with a statement of their own.
        is_postgresql = connection.vendor == "postgresql"
        return is_postgresql and not connection.connection.info.transaction_status

    with connection.execute_wrapper(desert):
        response = request()
    return response if next(queries) > before_query else None


@pytest.mark.parametrize("name", REQUESTS)
def test_no_request_crashes_when_everyone_leaves_the_room_under_it(name):
    for query in count():
        host, other = clients(2)
        room = room_of(host, other)
        response = answer_when_deserted(REQUESTS[name](host, other, room), room, query)
        if response is None:
            break
        assert response.status_code in (200, 204, 302, 404, 409)
    assert query > 0


def test_a_fault_that_stays_is_tried_only_twice_and_then_reported(client):
    room = room_of(client)
    broken = mock.patch("game.pages.rooms.views.room.attend", side_effect=IntegrityError)
    with broken as attend, pytest.raises(IntegrityError):
        client.get(reverse("room-poll", args=[room.id]))
    assert attend.call_count == 2
