"""How allauth treats names here."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

from accounts.models import User
from game.names import name_key, tidy_name, validate_name


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = tidy_name(username)
        validate_name(username)
        if not shallow and User.objects.filter(username_key=name_key(username)).exists():
            raise self.validation_error("username_taken")
        return username

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Count guesses by account. By default each of its names, and each Host, has a count."""
        login = name_key(credentials.get("email") or credentials.get("username", ""))
        owners = User.objects.filter(emailaddress__email=login)
        return owners.values_list("username_key", flat=True).first() or login
