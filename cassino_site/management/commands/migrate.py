"""Django's command, through which every way of migrating passes."""

from pathlib import Path
from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from cassino_site import startup
from cassino_site.backups import back_up_before_migrating


class Command(migrate.Command):
    help = "Bring the database up to date. A SQLite one is backed up first."

    def handle(self, *args: Any, **options: Any) -> None:
        with startup.migration_lock():
            startup.refuse_newer_database()
            is_new = not any(app == "game" for app, _ in startup.applied_migrations())
            self._needs_backup = connection.vendor == "sqlite" and not is_new
            super().handle(*args, **options)

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        """Only now is it certain that something will change."""
        if self._needs_backup and action in ("apply_start", "unapply_start"):
            self._needs_backup = False
            folder = back_up_before_migrating(Path(connection.settings_dict["NAME"]).parent)
            self.stderr.write(f"Backed up to {folder} before migrating.", style_func=str)
        super().migration_progress_callback(action, migration, fake)
