from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from cassino_site.backups import restore
from cassino_site.data_folder import KEY
from cassino_site.environment import check_writable
from cassino_site.startup import unknown_migrations


class Command(BaseCommand):
    help = "Put a backup's SQLite database and key in place, keeping the old. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "folder", type=Path, help="one that `cassino backup` made, or a file from the admin"
        )

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("DATABASE_URL is set. docs/operations.md restores PostgreSQL.")
        site = settings.DATA_DIR
        if folder.resolve() == site:
            raise CommandError(f"{folder} is the data folder itself. Name a backup.")
        check_writable(site)
        kept = restore(site, folder, unknown_among=unknown_migrations)
        self.stdout.write(f"Restored {folder} to {site}.")
        if kept:
            self.stdout.write(f"What it replaced is in {kept}.")
        if not (site / KEY).exists():
            self.stdout.write(f"The backup holds no key. Use its site's {KEY} or SECRET_KEY.")
        elif not (folder / KEY).exists():
            self.stdout.write(f"The backup holds no key, so the site keeps its own {KEY}.")
