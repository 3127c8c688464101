"""Setting rooms up for tests."""

from datetime import timedelta

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from game.models import Member, Room, Status
from game.pages.rooms.presenters.room import RoomPage
from game.services.matches.joining import join_match
from game.services.matches.starting import Entry
from game.services.rooms.members import enter_room, open_room
from tests.matches import guest_of, state_of
from tests.pages import Page

NAMES = ["Ada", "Bea", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def room_of(host, *others):
    """Of test clients, as guests who are all present."""
    room = open_room(name="Sunday", host=guest_of(host, NAMES[0]))
    for client, name in zip(others, NAMES[1:], strict=False):
        enter_room(room=room, player=guest_of(client, name))
    return Room.objects.get(id=room.id)


def clients(count):
    return [Client() for _ in range(count)]


def member_of(client, room):
    return room.members.of(guest_of(client)).get()


def act(client, room, name, /, **data):
    return Page(client.post(reverse(f"room-{name}", args=[room.id]), data, follow=True))


def seat(host, room, game="classic", **data):
    seating_count = Room.objects.get(id=room.id).seating_count
    fields = {"game": game, "length": "round", "level": "casual", "seating_count": seating_count}
    return act(host, room, "seat", **fields | data)


def undealt(room):
    return list(room.matches.filter(status=Status.WAITING))


def sit_down(room):
    """Everyone takes their seat. Returns the matches."""
    matches = undealt(room)
    for match in matches:
        for waiting in state_of(match).awaited_seats:
            join_match(state=state_of(match), entry=Entry(waiting.holder))
    return matches


def fall_silent(client):
    Member.objects.of(guest_of(client)).update(present_until=timezone.now() - timedelta(seconds=1))


def standings(room):
    """Of all time, as the page has them: each name's wins and matches."""
    rows = RoomPage(room, room.members.current().first()).standings
    return {str(row.member): tuple(row.all_time) for row in rows}
