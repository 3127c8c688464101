"""Names and lists, as they stand in a sentence."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.utils.translation import get_language, pgettext

from game.engine import Rules, words
from game.models import Seat

_P = ParamSpec("_P")
_T = TypeVar("_T")


# Unicode's marks around isolated text.
_NAME_START, _NAME_END = "\u2068", "\u2069"
NAME = re.compile(f"{_NAME_START}(.*?){_NAME_END}")
# Spanish changes a conjunction that comes before its own sound: 7 u 8, Ana e Inés.
_SOUND_CHANGES = {
    ("es", "o"): (re.compile(r"h?[oó]|8|11\b", re.IGNORECASE), "u"),
    ("es", "y"): (re.compile(r"h?[ií](?![aeo])", re.IGNORECASE), "e"),
}


def per_language(maxsize: int) -> Callable[[Callable[_P, _T]], Callable[_P, _T]]:
    """An `lru_cache` for a function that makes text."""

    def decorate(function: Callable[_P, _T]) -> Callable[_P, _T]:
        def keyed(language: str | None, *args: Any, **kwargs: Any) -> _T:
            return function(*args, **kwargs)

        cached: Callable[..., _T] = lru_cache(maxsize)(keyed)

        @wraps(function)
        def in_this_language(*args: _P.args, **kwargs: _P.kwargs) -> _T:
            return cached(get_language(), *args, **kwargs)

        return in_this_language

    return decorate


def marked(name: object) -> str:
    """A name for a sentence. `with_chips` sets it apart, and reads no card in it."""
    return f"{_NAME_START}{unmarked(str(name))}{_NAME_END}"


def unmarked(text: str) -> str:
    return text.replace(_NAME_START, "").replace(_NAME_END, "")


class You(str):
    """The reader's name. A sentence about them has a wording of its own, as its verb may change."""


def you() -> You:
    return You(pgettext("the reader's name", "You"))


def listed(items: Iterable[object]) -> str:
    """As in: a, b and c."""
    # Translators: before the last item of a list.
    return _joined(items, pgettext("list", "and"))


def either(items: Iterable[object]) -> str:
    """As in: a, b or c."""
    # Translators: before the last item of a list.
    return _joined(items, pgettext("list", "or"))


def paired(first: str, second: str) -> str:
    # Translators: between two partners' names.
    return _joined((first, second), pgettext("list", "&"))


def _joined(items: Iterable[object], conjunction: str) -> str:
    texts = list(map(str, items))
    if change := _SOUND_CHANGES.get((get_language(), conjunction)):
        sound, changed = change
        conjunction = changed if sound.match(unmarked(texts[-1])) else conjunction
    return words.listed(texts, conjunction)


def names_of(seats: Sequence[Seat], viewer: int | None = None) -> list[str]:
    """Among people at one device, the reader could be any of them."""
    if viewer is not None and any(seats[viewer].device == seat.shares_with for seat in seats):
        viewer = None
    return [you() if seat.number == viewer else str(seat) for seat in seats]


def side_names(rules: Rules, names: Sequence[str]) -> list[str]:
    sides = ([names[seat] for seat in rules.seats_of(side)] for side in range(rules.sides))
    return [pair_name(*side) if rules.partners else side[0] for side in sides]


def pair_name(first: str, second: str) -> str:
    if isinstance(second, You):
        first, second = second, first
    return paired(first, second)
