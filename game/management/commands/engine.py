import sys
from typing import Any

from django.core.management import BaseCommand

from game import protocol


class Command(BaseCommand):
    help = "Answer one JSON request a line: deal, moves, play or choose. Needs no database."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        for reply in protocol.replies(sys.stdin.buffer):
            self.stdout.write(reply)
            self.stdout.flush()
