from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.models import User
from game.names import name_key


class Command(changepassword.Command):
    """Finds the account by its name in any case, as signing in does."""

    def handle(self, *args: Any, username: str | None, **options: Any) -> str | None:
        user = User.objects.filter(username_key=name_key(username or "")).first()
        return super().handle(*args, username=user.username if user else username, **options)
