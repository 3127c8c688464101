from importlib import import_module

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        # Ratings come first, since they lock both users in order, and paying may lock only one.
        for part in ("ratings", "credit", "signin", "preferences"):
            import_module(f"accounts.{part}.receivers")
