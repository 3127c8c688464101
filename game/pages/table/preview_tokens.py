"""The hand and table that a page shows, as a signed token that it sends back for a preview.

A preview depends on nothing else, so it needs no database, and serves lessons and matches alike.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.crypto import constant_time_compare, salted_hmac

from game.engine import Build, Cards, Rules
from game.engine.state import HandAndTable

# The settings that a preview depends on. A token starts with these,
_SETTINGS = ("royal", "strict_builds", "full_captures")
# and ends with each of these as a name and an index, so that older tokens can lack some.
_CHOICES: dict[str, Sequence[object]] = {
    **dict.fromkeys(("sweeps", "open_builds", "partner_builds", "partners"), (False, True)),
    "players": (2, 3, 4),
    "courts": ("one", "odd", "any"),
}
# Pages that are open hold tokens signed with this.
_SALT = "game.outlooks"


class VisibleCards(NamedTuple):
    """An `HandAndTable` with nothing more to it."""

    rules: Rules
    turn: int
    hand: Cards
    loose: Cards
    builds: tuple[Build, ...]


def make_token(view: HandAndTable) -> str:
    settings = [int(getattr(view.rules, name)) for name in _SETTINGS]
    builds = [number for build in view.builds for number in build]
    numbers = [*settings, view.turn, view.hand, view.loose, *builds]
    named = [f"{name}_{_CHOICES[name].index(getattr(view.rules, name))}" for name in _CHOICES]
    return _signed("-".join([*map(str, numbers), *named]))


def read_token(token: str) -> VisibleCards | None:
    """None unless we made the token, so that the engine is never given an impossible table."""
    text, _, _ = token.rpartition("-")
    if not constant_time_compare(token, _signed(text)):
        return None
    parts = text.split("-")
    numbers = [int(part) for part in parts if part.isdecimal()]
    named = {
        part[:-2]: _CHOICES[part[:-2]][int(part[-1])] for part in parts if not part.isdecimal()
    }
    rules = Rules.from_dict(dict(zip(_SETTINGS, map(bool, numbers), strict=False)) | named)
    turn, hand, loose, *built = numbers[len(_SETTINGS) :]
    builds = tuple(Build(*built[start : start + 3]) for start in range(0, len(built), 3))
    return VisibleCards(rules, turn, hand, loose, builds)


def _signed(text: str) -> str:
    return f"{text}-{salted_hmac(_SALT, text, algorithm='sha256').hexdigest()}"
