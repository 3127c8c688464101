"""How a person likes the site: kept in a cookie for a guest, and on the account for a user."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject, lazy
from django.utils.translation import pgettext_lazy

from accounts.credit.awards import UNLOCKS, Unlock
from accounts.models import User
from game.engine import parse_card
from game.players import PORTRAITS
from game.web.cookies import read_cookie, write_cookie
from game.web.visitors import PREFERENCES_COOKIE
from game.wording.cards import card_name

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Preference(NamedTuple):
    label: "StrOrPromise"
    choices: Mapping[str, "StrOrPromise"]
    default: str


_SWITCH = {"off": pgettext_lazy("setting", "Off"), "on": pgettext_lazy("setting", "On")}

PREFERENCES = {
    "portrait": Preference(
        pgettext_lazy("setting", "Portrait"),
        {code: lazy(card_name, str)(parse_card(code)) for code in PORTRAITS},
        "",
    ),
    "pace": Preference(
        pgettext_lazy("setting", "Pace"),
        {
            "relaxed": pgettext_lazy("setting", "Relaxed"),
            "steady": pgettext_lazy("setting", "Steady"),
            "brisk": pgettext_lazy("setting", "Brisk"),
        },
        "steady",
    ),
    "theme": Preference(
        pgettext_lazy("setting", "Theme"),
        {
            "system": pgettext_lazy("setting", "System"),
            "light": pgettext_lazy("setting", "Light"),
            "dark": pgettext_lazy("setting", "Dark"),
        },
        "system",
    ),
    "deck": Preference(
        pgettext_lazy("setting", "Deck"),
        {
            "two": pgettext_lazy("setting", "Two colours"),
            "four": pgettext_lazy("setting", "Four colours"),
        },
        "two",
    ),
    "big": Preference(pgettext_lazy("setting", "Big cards"), _SWITCH, "off"),
    "explain": Preference(pgettext_lazy("setting", "Explain the game"), _SWITCH, "on"),
    "offers": Preference(pgettext_lazy("setting", "Offer moves"), _SWITCH, "on"),
    "sound": Preference(pgettext_lazy("setting", "Sound"), _SWITCH, "off"),
    "phrases": Preference(pgettext_lazy("setting", "Show phrases"), _SWITCH, "on"),
    "shortcuts": Preference(pgettext_lazy("setting", "Letter keys"), _SWITCH, "on"),
    "back": Preference(
        pgettext_lazy("setting", "Backs"),
        {
            "ruby": pgettext_lazy("setting", "Ruby"),
            "indigo": pgettext_lazy("setting", "Indigo"),
            "gilt": pgettext_lazy("setting", "Gilt"),
        },
        "ruby",
    ),
    "felt": Preference(
        pgettext_lazy("setting", "Felt"),
        {
            "green": pgettext_lazy("setting", "Green"),
            "midnight": pgettext_lazy("setting", "Midnight"),
            "claret": pgettext_lazy("setting", "Claret"),
        },
        "green",
    ),
}


def preferences_of(request: HttpRequest) -> dict[str, str]:
    # An error page may be drawn before the middleware has run.
    user = getattr(request, "user", AnonymousUser())
    return _completed(user.preferences if isinstance(user, User) else _guests_own(request))


def save_preferences(request: HttpRequest, response: HttpResponse, chosen: dict[str, str]) -> None:
    """Change these settings, and leave the others as they are."""
    chosen = {name: value for name, value in chosen.items() if value}
    if request.user.is_authenticated:
        _store(request.user, chosen)
    else:
        write_cookie(response, PREFERENCES_COOKIE, preferences_of(request) | chosen)


def adopt_preferences(request: HttpRequest, user: User) -> None:
    """An account with no settings of its own takes the browser's."""
    if not user.preferences and (chosen := _guests_own(request)):
        _store(user, _completed(chosen))


def locked_for(user: User | AnonymousUser) -> list[Unlock]:
    balance = user.balance if isinstance(user, User) else 0
    return [unlock for unlock in UNLOCKS if unlock.credit > balance]


def context(request: HttpRequest) -> dict[str, Any]:
    return {"preferences": SimpleLazyObject(partial(preferences_of, request))}


def _completed(stored: Mapping[str, str]) -> dict[str, str]:
    return {
        name: stored[name] if stored.get(name) in choices else default
        for name, (_, choices, default) in PREFERENCES.items()
    }


def _guests_own(request: HttpRequest) -> dict[str, str]:
    earned = {unlock.preference for unlock in UNLOCKS}
    stored = read_cookie(request, PREFERENCES_COOKIE)
    return {name: value for name, value in stored.items() if name not in earned}


@transaction.atomic
def _store(user: User, chosen: dict[str, str]) -> None:
    # Another device may have saved a setting since this request read the user.
    row = User.objects.filter(pk=user.pk)
    stored = row.select_for_update(no_key=True).values_list("preferences", flat=True).first()
    user.preferences = _completed(stored or {}) | chosen
    row.update(preferences=user.preferences)
