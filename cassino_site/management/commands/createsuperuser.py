"""Django's command, made to work on a new site and to keep the rules of signing up."""

import os
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.management.commands import createsuperuser
from django.core.management import CommandError

from cassino_site.startup import migrate_if_needed
from game.names import name_key

EMAIL_TAKEN = "Another account has that address."


class Command(createsuperuser.Command):
    help = "Migrate the database if need be, and create a superuser."
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        migrate_if_needed()
        username, email = options["username"], options["email"]
        if not options["interactive"]:
            username = username or os.environ.get("DJANGO_SUPERUSER_USERNAME")
            email = email or os.environ.get("DJANGO_SUPERUSER_EMAIL")
            # Django validates only a password that is typed at its prompt.
            password = os.environ.get("DJANGO_SUPERUSER_PASSWORD")
            if username and password and name_key(password) == name_key(username):
                raise CommandError("The password can't be the same as the username.")
        # A script that runs twice should be told that the name is taken, as Django tells it.
        if _is_taken(email, apart_from="" if options["interactive"] else username):
            raise CommandError(EMAIL_TAKEN)
        super().handle(*args, **options)

    def get_input_data(self, field: Any, message: str, default: str | None = None) -> str | None:
        value = super().get_input_data(field, message, default)
        if field.name == "email" and _is_taken(value):
            self.stderr.write(f"Error: {EMAIL_TAKEN}")
            return None
        return value


def _is_taken(email: str | None, *, apart_from: str | None = None) -> bool:
    others = get_user_model().objects.exclude(username_key=name_key(apart_from or ""))
    return bool(email and others.filter(email=email.lower()).exists())
