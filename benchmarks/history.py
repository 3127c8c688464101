"""The profile page of a user with a very long history."""

import time

from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from benchmarks import seeding
from game.models import Match
from game.players import Player


def run() -> None:
    user, client = User.objects.create_user("veteran"), Client(SERVER_NAME="localhost")
    client.force_login(user)
    call_command("collectstatic", interactive=False, verbosity=0)
    for history in (10, 10_000):
        total = Match.objects.count() + history - user.seats.count()
        seeding.grow_to(total, Player(user_id=user.pk, name=user.username))
        client.get("/accounts/profile/")
        with CaptureQueriesContext(connection) as queries:
            start = time.perf_counter()
            status = client.get("/accounts/profile/").status_code
        spent = 1000 * (time.perf_counter() - start)
        print(f"{user.seats.count():,} matches: {status}, {len(queries)} queries, {spent:.0f} ms")
