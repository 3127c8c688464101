from importlib import import_module

from django.apps import AppConfig


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        for part in ("learning", "rooms", "alerts"):
            import_module(f"game.services.{part}.receivers")
