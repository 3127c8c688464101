"""The admin's front page among 100,000 matches, as they crowd into ever fewer days."""

import time
from datetime import timedelta
from random import Random
from statistics import median
from uuid import UUID

from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from accounts.models import LedgerLine, User
from game.engine import Rules
from game.models import Match, Seat, Status

MATCHES, USERS, GUESTS = 100_000, 10_000, 30_000
TARGET_MS = 300


def run() -> None:
    call_command("collectstatic", interactive=False, verbosity=0)
    for days in (365, 30, 1):
        with transaction.atomic():
            fill(days)
            client = Client(SERVER_NAME="localhost")
            client.force_login(User.objects.create_superuser("root"))
            cpu, waited = map(median, zip(*(_time(client) for _ in range(5)), strict=True))
            transaction.set_rollback(True)
        print(f"{days:>3}-day span: {cpu:.0f} ms of CPU (target {TARGET_MS}), {waited:.0f} in all")


def _time(client: Client) -> tuple[float, float]:
    cpu, clock = time.process_time(), time.perf_counter()
    if client.get("/admin/").status_code != 200:
        raise SystemExit("The front page did not open.")
    return 1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - clock)


def fill(days: int) -> None:
    """A fifth are unfinished, a fifth shared, and accounts hold a third of the people's seats.

    They have no moves, which the page doesn't read.
    """
    rng, now, span = Random(days), timezone.now(), timedelta(days=days)
    users = User.objects.bulk_create(
        User(username=f"u{n}", username_key=f"u{n}", date_joined=now - span * rng.random())
        for n in range(USERS)
    )
    guests = [rng.randbytes(32).hex() for _ in range(GUESTS)]
    matches, seats, lines = [], [], []
    for left in range(MATCHES, 0, -1):
        began, is_shared = now - span * left / MATCHES, rng.random() < 0.2
        match = Match(
            id=UUID(bytes=rng.randbytes(16)),
            settings=Rules().as_dict(),
            game="classic",
            status=Status.LIVE if rng.random() < 0.2 else Status.COMPLETED,
            secret=rng.randbytes(32).hex(),
            is_shared=is_shared,
            idle_limit=timedelta(minutes=5) if is_shared else None,
            created_at=began,
            updated_at=began,
            waiting_since=began,
        )
        matches.append(match)
        holders = zip(rng.sample(users, 2), rng.sample(guests, 2), strict=True)
        for number, (user, guest) in enumerate(holders):
            seat = Seat(match=match, number=number, name="Guest", cut=rng.randbytes(16).hex())
            if number and not is_shared:
                seat.name, seat.level = "Mina", "casual"
            elif rng.random() < 1 / 3:
                seat.name, seat.user = user.username, user
                award = {"kind": LedgerLine.Kind.AWARD, "amount": 10, "reason": "Completed"}
                lines.append(LedgerLine(user=user, match=match, created_at=began, **award))
            else:
                seat.guest = guest
            seats.append(seat)
    Match.objects.bulk_create(matches, batch_size=1000)
    Seat.objects.bulk_create(seats, batch_size=1000)
    LedgerLine.objects.bulk_create(lines, batch_size=1000)
    if connection.vendor == "postgresql":
        # Its own upkeep would have done this long ago.
        connection.cursor().execute("ANALYZE")
