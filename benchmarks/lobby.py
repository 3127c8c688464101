"""What the lobby costs as it fills: each poll's CPU time, and how often each page may poll."""

import time
from datetime import timedelta
from secrets import token_hex
from statistics import median

from django.test import Client
from django.utils import timezone

from cassino_site.startup import prepare
from game.engine import PRESETS
from game.models import LOBBY_ID, Member
from game.players import Player
from game.services.matches.starting import OPEN, Entry, Setup, start_match
from game.services.rooms.lobby import find_opponent
from game.services.rooms.presence import enter_lobby, lobby, pause_among

CROWDS = (100, 300, 1000)
POLLS = 60


def run() -> None:
    prepare()
    client = Client(headers={"Host": "localhost"})
    client.get("/lobby/")
    for people in CROWDS:
        _fill_to(people)
        costs = []
        for _ in range(POLLS):
            began = time.process_time()
            page = client.get(f"/rooms/{LOBBY_ID}/poll/", headers={"HX-Request": "true"})
            costs.append(time.process_time() - began)
        rate = people / pause_among(people).total_seconds()
        cost = f"{1000 * median(costs):.1f} ms and {len(page.content) / 1000:.0f} KB"
        print(f"{people:>5} people: {cost} a poll, at most {rate:.0f} polls a second")


def _fill_to(people: int) -> None:
    """Of every five, two are playing, one has listed a table and two are looking on."""
    listed = Setup(PRESETS["royal"], (OPEN,)).for_strangers()
    while lobby().members.count() < people:
        first, second, host, *idle = (Player(guest=token_hex(32)) for _ in range(5))
        find_opponent(entry=Entry(first))
        find_opponent(entry=Entry(second))
        start_match(entry=Entry(host), setup=listed)
        for player in idle:
            enter_lobby(player=player)
    Member.objects.update(present_until=timezone.now() + timedelta(hours=1))
