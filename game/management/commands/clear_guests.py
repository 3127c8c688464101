from argparse import ArgumentParser
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db.models import QuerySet
from django.utils import timezone

from game.models import Member, PuzzleAttempt, RuleSet, Subscription
from game.services.challenges import withdraw
from game.services.cleanup import (
    delete_in_batches,
    delete_matches,
    expired_sessions,
    expired_transfers,
    guest_blocks,
    guest_challenges,
    guest_matches,
    guest_rows,
)
from game.services.rooms.members import leave_rooms
from game.web.cookies import LIFETIME

MAX_DAYS = 36_500


class Command(BaseCommand):
    help = "Delete expired sessions, and all that belongs to guests who have stopped playing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--days",
            type=int,
            default=LIFETIME.days,
            help="how long a guest must have been away; default: %(default)s",
        )
        parser.add_argument("--dry-run", action="store_true", help="count, and delete nothing")

    def handle(self, *args: Any, days: int, dry_run: bool, **options: Any) -> None:
        if not 1 <= days <= MAX_DAYS:
            raise CommandError(f"--days must be from 1 to {MAX_DAYS}.")
        idle_since = timezone.now() - timedelta(days=days)
        done = "to delete" if dry_run else "deleted"

        def clear(rows: QuerySet[Any], delete: Callable[[Any], int] = delete_in_batches) -> str:
            return f"{done}: {rows.count() if dry_run else delete(rows):,}."

        places = clear(guest_rows(Member, idle_since), lambda rows: leave_rooms(members=rows))
        challenges = clear(guest_challenges(idle_since), lambda rows: withdraw(challenges=rows))
        blocks = clear(guest_blocks(idle_since))
        matches = clear(guest_matches(idle_since), delete_matches)
        self.stdout.write(f"Guest matches {matches} Sessions {clear(expired_sessions())}")
        self.stdout.write(f"Guests' puzzle attempts {clear(guest_rows(PuzzleAttempt, idle_since))}")
        self.stdout.write(f"Guests' places in rooms {places}")
        self.stdout.write(f"Guests' saved rules {clear(guest_rows(RuleSet, idle_since))}")
        self.stdout.write(f"Guests' alerts {clear(guest_rows(Subscription, idle_since))}")
        self.stdout.write(f"Guests' challenges {challenges} Blocks {blocks}")
        self.stdout.write(f"Expired links to another browser {clear(expired_transfers())}")
