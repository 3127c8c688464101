from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from cassino_site.backups import back_up, note_backup
from cassino_site.data_folder import KEY
from cassino_site.secret_key import is_strong, read_key


class Command(BaseCommand):
    help = "Copy the SQLite database and the generated key to a new folder. The site can stay up."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="it must not exist yet")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("DATABASE_URL is set. Back PostgreSQL up with pg_dump.")
        back_up(settings.DATA_DIR, folder)
        note_backup(settings.DATA_DIR)
        self.stdout.write(f"Backed up to {folder}.")
        if not (folder / KEY).exists():
            self.stderr.write(f"It holds no key, as {KEY} is missing. Keep SECRET_KEY safe too.")
        elif not is_strong(read_key(folder / KEY)):
            self.stderr.write(f"Its {KEY} is damaged, like the site's. Keep an older backup's.")
