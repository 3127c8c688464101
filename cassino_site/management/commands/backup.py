from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from cassino_site.backups import back_up


class Command(BaseCommand):
    help = "Copy the SQLite database and the generated key to a new folder. The site can stay up."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="it must not exist yet")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("DATABASE_URL is set. Back PostgreSQL up with pg_dump.")
        back_up(settings.DATA_DIR, folder)
        self.stdout.write(f"Backed up to {folder}.")
        if not settings.SECRET_KEY_FILE.exists():
            self.stdout.write("It holds no key, so keep SECRET_KEY safe as well.")
