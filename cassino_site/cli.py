"""The `cassino` command: a management command by name or, with no name, the server."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from cassino_site.environment import WrongSetting


def main() -> None:
    program, *arguments = sys.argv
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    manage([program, *arguments])


def manage(argv: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cassino_site.settings")
    try:
        execute_from_command_line(argv)
    except (ImproperlyConfigured, WrongSetting) as error:
        sys.exit(f"Cassino can't start. {error}")
    except DatabaseError as error:
        if "--traceback" in argv:
            raise
        setting = "DATABASE_URL" if os.environ.get("DATABASE_URL") else "CASSINO_DATA_DIR"
        # After its first line, PostgreSQL may quote a row.
        reason = str(error).partition("\n")[0]
        sys.exit(f"The database at {setting} can't be used: {reason}")
