"""Keeps every released module importing from its old path, with a `DeprecationWarning`."""

import sys
import warnings
from functools import cache, partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class Moved:
    """The modules that now hold an old one's contents, and any `old_name="new_name"` in them."""

    def __init__(self, *modules: str, **renamed: str) -> None:
        self.modules, self.renamed = modules, renamed


_TABLE, _SETUP, _REVIEW = "game.pages.table", "game.pages.setup", "game.pages.review"

MOVED = {
    "game.admin.finding": Moved("game.admin.search"),
    "game.cookies": Moved("game.web.cookies"),
    "game.forms": Moved("game.web.forms"),
    "game.forms.entering": Moved(f"{_SETUP}.forms", f"{_SETUP}.new_match.forms"),
    "game.forms.table": Moved(f"{_TABLE}.forms", f"{_SETUP}.forms"),
    "game.limits": Moved("game.web.rate_limits"),
    "game.mina.hauls": Moved("game.mina.captures", hauls="largest_captures"),
    "game.mina.imagining": Moved("game.mina.sampling", imagine="sample_states"),
    "game.mina.sights": Moved(
        "game.mina.batches", Sights="ViewBatch", sights_of="batch_of", foresee="after_moves"
    ),
    "game.models.guards": Moved("game.models.rate_limits", "game.models.tickets"),
    "game.outlooks": Moved(
        f"{_TABLE}.preview_tokens",
        Seen="VisibleCards",
        token_of="make_token",
        outlook_from="read_token",
    ),
    "game.presenters": Moved(f"{_TABLE}.presenters"),
    "game.presenters.board": Moved(f"{_TABLE}.presenters.board"),
    "game.presenters.cards": Moved(f"{_TABLE}.presenters.cards"),
    "game.presenters.counter": Moved(f"{_TABLE}.presenters.counter"),
    "game.presenters.felt": Moved(f"{_TABLE}.presenters.felt"),
    "game.presenters.lessons": Moved("game.pages.learn.presenters"),
    "game.presenters.lobby": Moved(f"{_TABLE}.presenters.waiting"),
    "game.presenters.luck": Moved("game.pages.replay.presenters.luck"),
    "game.presenters.narration": Moved(f"{_TABLE}.presenters.narration"),
    "game.presenters.preview": Moved(f"{_TABLE}.presenters.preview"),
    "game.presenters.replays": Moved("game.pages.replay.presenters.table"),
    "game.presenters.results": Moved(f"{_TABLE}.presenters.results"),
    "game.presenters.reviews": Moved(f"{_REVIEW}.presenters"),
    "game.presenters.reviews.chart": Moved(f"{_REVIEW}.presenters.chart"),
    "game.presenters.reviews.choices": Moved(f"{_REVIEW}.presenters.choices"),
    "game.presenters.reviews.luck": Moved(f"{_REVIEW}.presenters.luck"),
    "game.presenters.reviews.report": Moved(f"{_REVIEW}.presenters.report"),
    "game.presenters.reviews.retries": Moved(f"{_REVIEW}.presenters.retries"),
    "game.presenters.seats": Moved(f"{_TABLE}.presenters.seats"),
    "game.presenters.sheets": Moved(f"{_TABLE}.presenters.sheets"),
    "game.presenters.summaries": Moved(f"{_SETUP}.presenters"),
    "game.presenters.table": Moved(f"{_TABLE}.presenters.table"),
    "game.progress": Moved("game.web.lesson_progress"),
    "game.refusals": Moved("game.web.middleware"),
    "game.services.allowances": Moved("game.services.rate_limits"),
    "game.services.holders": Moved("game.services.seats"),
    "game.services.locking": Moved(
        "game.services.transactions", lock="load_for_update", locked="match_transaction"
    ),
    "game.urls": Moved("game.pages.urls"),
    "game.views": Moved("game.pages"),
    "game.views.access": Moved("game.web.access"),
    "game.views.company": Moved(f"{_SETUP}.views.joining", f"{_SETUP}.views.leaving"),
    "game.views.lessons": Moved("game.pages.learn.views"),
    "game.views.moves": Moved(f"{_TABLE}.views.moves"),
    "game.views.pages": Moved("game.pages.learn.views"),
    "game.views.replays": Moved("game.pages.replay.views"),
    "game.views.reviews": Moved(f"{_REVIEW}.views"),
    "game.views.starting": Moved(f"{_SETUP}.views.starting"),
    "game.views.table": Moved(f"{_TABLE}.views.table"),
    "game.visitors": Moved("game.web.visitors", "game.players", "game.web.middleware"),
}


class _OldModule(ModuleType):
    """Holds nothing itself: reading or patching a name reaches the module that now has it."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [public for public in dir(self) if not public.startswith("_")]
        home = _home_of(self.__name__, name)
        return getattr(*home) if home else _old_submodule(self.__name__, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if home := _home_of(self.__name__, name):
            setattr(*home, value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        if home := _home_of(self.__name__, name):
            delattr(*home)
        else:
            super().__delattr__(name)

    def __dir__(self) -> list[str]:
        moved = MOVED[self.__name__]
        homes = map(import_module, moved.modules)
        return [*moved.renamed, *(name for home in homes for name in dir(home))]


@cache
def _home_of(old: str, name: str) -> tuple[ModuleType, str] | None:
    """Cached, because `mock.patch` deletes a name just before it puts the original back."""
    if name.startswith("__") or f"{old}.{name}" in MOVED:
        return None
    name = MOVED[old].renamed.get(name, name)
    homes = map(import_module, MOVED[old].modules)
    return next(((home, name) for home in homes if hasattr(home, name)), None)


def _old_submodule(package: str, name: str) -> ModuleType:
    if f"{package}.{name}" not in MOVED:
        raise AttributeError(f"module {package!r} has no attribute {name!r}")
    return import_module(f"{package}.{name}")


class _Importer:
    """A finder and loader for `sys.meta_path`."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        is_moved = name in MOVED
        return ModuleSpec(name, self, is_package=True) if is_moved else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        homes = " and ".join(MOVED[module.__name__].modules)
        warnings.warn(f"{module.__name__} has moved to {homes}.", DeprecationWarning, stacklevel=2)


def serve_old_submodules(package: str) -> None:
    """For code that reaches a moved module as an attribute, without importing it."""
    vars(sys.modules[package])["__getattr__"] = partial(_old_submodule, package)


def install() -> None:
    # First, because an upgraded checkout may still have an old folder with only bytecode in it.
    sys.meta_path.insert(0, _Importer())
