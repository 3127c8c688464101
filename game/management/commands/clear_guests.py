from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from game.services import cleanup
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
        members = cleanup.guest_members(idle_since=idle_since)
        memberships = members.count() if dry_run else leave_rooms(members=members)
        if dry_run:
            matches = cleanup.guest_matches(idle_since=idle_since).count()
            attempts = cleanup.guest_attempts(idle_since=idle_since).count()
            rule_sets = cleanup.guest_rule_sets(idle_since=idle_since).count()
            sessions = cleanup.expired_sessions().count()
        else:
            matches = cleanup.clear_guest_matches(idle_since=idle_since)
            attempts = cleanup.clear_guest_attempts(idle_since=idle_since)
            rule_sets = cleanup.clear_guest_rule_sets(idle_since=idle_since)
            sessions = cleanup.clear_expired_sessions()
        done = "to delete" if dry_run else "deleted"
        self.stdout.write(f"Guest matches {done}: {matches:,}. Sessions {done}: {sessions:,}.")
        if attempts:
            self.stdout.write(f"Guests' puzzle attempts {done}: {attempts:,}.")
        if memberships:
            self.stdout.write(f"Guests' places in rooms {done}: {memberships:,}.")
        if rule_sets:
            self.stdout.write(f"Guests' saved rules {done}: {rule_sets:,}.")
