"""How a person likes the site: kept in a cookie for a guest, and on the account for a user."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from game.cookies import read_cookie, write_cookie

COOKIE = "preferences"


class Preference(NamedTuple):
    label: str
    choices: dict[str, str]
    default: str


_SWITCH = {"off": "Off", "on": "On"}

PREFERENCES = {
    "pace": Preference(
        "Pace", {"relaxed": "Relaxed", "steady": "Steady", "brisk": "Brisk"}, "steady"
    ),
    "theme": Preference("Theme", {"system": "System", "light": "Light", "dark": "Dark"}, "system"),
    "deck": Preference("Deck", {"two": "Two colours", "four": "Four colours"}, "two"),
    "sound": Preference("Sound", _SWITCH, "off"),
    "counter": Preference("Card counter", _SWITCH, "off"),
    "shortcuts": Preference("Letter keys", _SWITCH, "on"),
}


def preferences_of(request: HttpRequest) -> dict[str, str]:
    user = getattr(request, "user", None)
    stored = user.preferences if user and user.is_authenticated else read_cookie(request, COOKIE)
    return _completed(stored)


def save_preferences(request: HttpRequest, response: HttpResponse, chosen: dict[str, str]) -> None:
    if request.user.is_authenticated:
        request.user.preferences = chosen
        request.user.save(update_fields=["preferences"])
    else:
        write_cookie(response, COOKIE, chosen)


def context(request: HttpRequest) -> dict[str, Any]:
    return {"preferences": SimpleLazyObject(partial(preferences_of, request))}


def _completed(stored: Mapping[str, str]) -> dict[str, str]:
    return {
        name: stored[name] if stored.get(name) in choices else default
        for name, (_, choices, default) in PREFERENCES.items()
    }
