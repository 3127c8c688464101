import shutil
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection


class Command(BaseCommand):
    help = "Copy the SQLite database and the generated key to a new folder. The site can stay up."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="it must not exist yet")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("DATABASE_URL is set. Back PostgreSQL up with pg_dump.")
        if not connection.introspection.table_names():
            raise CommandError(f"There is no site in {settings.DATA_DIR}. Check CASSINO_DATA_DIR.")
        try:
            folder.mkdir(mode=0o700, parents=True)
        except OSError as error:
            raise CommandError(f"{folder} can't be made: {error.strerror}.") from error

        try:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(folder / settings.SQLITE_FILE.name)])
            if settings.SECRET_KEY_FILE.exists():
                shutil.copy(settings.SECRET_KEY_FILE, folder)
        except (DatabaseError, OSError) as error:
            # Half a backup must not pass for a whole one.
            shutil.rmtree(folder)
            raise CommandError(f"The backup failed: {error}.") from error
        self.stdout.write(f"Backed up to {folder}.")
