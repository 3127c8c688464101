"""The `cassino` command: a management command by name or, with no name, the server."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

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
