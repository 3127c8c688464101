"""The `cassino` command: a management command by name or, with no name, the server."""

import os
import secrets
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from cassino_site.environment import WrongSetting
from cassino_site.startup import leave_one_file, needs_migrating

MIGRATING_COMMANDS = ("copy_from_sqlite", "createsuperuser", "migrate", "serve")


def main() -> None:
    program, *arguments = sys.argv
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    manage([program, *arguments])


def manage(argv: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cassino_site.settings")
    if argv[1:2] in (["backup"], ["restore"]):
        # They sign nothing, and must run when the site's own key is missing or damaged.
        os.environ["SECRET_KEY"] = secrets.token_hex()
    try:
        with _stopping_cleanly() if argv[1:2] == ["runserver"] else nullcontext():
            execute_from_command_line(argv)
    except (ImproperlyConfigured, WrongSetting) as error:
        sys.exit(f"Cassino can't start. {error}")
    except PermissionError as error:
        if "--traceback" in argv or not error.filename:
            raise
        sys.exit(f"{error.filename} can't be used: {error.strerror}. Check who owns it.")
    except DatabaseError as error:
        if "--traceback" in argv:
            raise
        setting = "DATABASE_URL" if os.environ.get("DATABASE_URL") else "CASSINO_DATA_DIR"
        # A database that can't be reached fails here too.
        with suppress(DatabaseError):
            if argv[1] not in MIGRATING_COMMANDS and needs_migrating():
                sys.exit(
                    f"The database at {setting} is empty or from an older version. "
                    "Run `cassino migrate` first."
                )
        # After its first line, PostgreSQL may quote a row.
        reason = str(error).partition("\n")[0]
        sys.exit(f"The database at {setting} can't be used: {reason}")


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """Django's reloader kills the process that serves, so this one has to tidy up after it."""
    if signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: sys.exit())
    try:
        yield
    finally:
        leave_one_file()
