"""How much one person, or one network address, may ask for. The docs list these.

A person's limits are well above what anyone reaches by playing. An address gets far more, since a
whole school may share it.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple

from django.http import HttpResponse
from django.utils.translation import gettext_lazy

from game.services.rate_limits import check_allowances, use_allowances
from game.web.addresses import address_of
from game.web.visitors import Request

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

WINDOW = timedelta(hours=1)
# Play comes in bursts, and a match that does meet a limit should soon go on.
PLAY_WINDOW = timedelta(minutes=1)


class Limit(NamedTuple):
    """How many times in a window something may be done."""

    what: str
    per_person: int
    per_address: int
    window: timedelta
    refusal: "StrOrPromise"


NEW_MATCHES = Limit(
    "new matches",
    120,
    3_000,
    WINDOW,
    gettext_lazy("That is too many new matches for now. Try again in %(minutes)d min."),
)
SAVED_RULES = Limit(
    "saved rules",
    60,
    600,
    WINDOW,
    gettext_lazy("That is too many saved rules for now. Try again in %(minutes)d min."),
)
HINTS = Limit(
    "hints",
    100,
    1_200,
    PLAY_WINDOW,
    gettext_lazy("That is too many hints for now. Try again in %(minutes)d min."),
)
# At the brisk pace a page asks at most five times a second. The other levels cost next to nothing.
EXPERT_MOVES = Limit(
    "expert moves",
    300,
    3_000,
    PLAY_WINDOW,
    gettext_lazy("The computer is resting after so many moves, and will play within a minute."),
)
# The longest match, four-handed to 500, takes up to 3,000 slices of about 0.15 s.
REVIEWS = Limit(
    "review requests",
    4_000,
    5_000,
    WINDOW,
    gettext_lazy("That is too many review requests for now. Try again in %(minutes)d min."),
)
NEW_ROOMS = Limit(
    "new rooms",
    10,
    100,
    WINDOW,
    gettext_lazy("That is too many new rooms for now. Try again in %(minutes)d min."),
)
WRONG_CODES = Limit(
    "wrong codes",
    15,
    60,
    WINDOW,
    gettext_lazy("That is too many wrong codes for now. Try again in %(minutes)d min."),
)
# Each counts as one more person in the lobby.
LOBBY_VISITS = Limit(
    "lobby visits",
    120,
    600,
    WINDOW,
    gettext_lazy("That is too many lobby visits for now. Try again in %(minutes)d min."),
)
SUBSCRIPTIONS = Limit(
    "requests for alerts",
    30,
    600,
    WINDOW,
    gettext_lazy("That is too many requests for alerts for now. Try again in %(minutes)d min."),
)
PHRASES = Limit(
    "phrases",
    5,
    300,
    PLAY_WINDOW,
    gettext_lazy("That is enough phrases for now. Try again in a minute."),
)


def spend(request: Request, limit: Limit) -> None:
    """Count one use, or raise `TooMany`."""
    use_allowances(
        allowances=_allowances(request, limit), window=limit.window, refusal=str(limit.refusal)
    )


def check(request: Request, limit: Limit) -> None:
    """Raise `TooMany` if there is nothing left to spend."""
    check_allowances(
        allowances=_allowances(request, limit), window=limit.window, refusal=str(limit.refusal)
    )


def _allowances(request: Request, limit: Limit) -> dict[str, int]:
    player = request.visitor.player
    return {
        f"{limit.what} by {player.key}": limit.per_person,
        f"{limit.what} from {address_of(request)}": limit.per_address,
    }


def limited(limit: Limit) -> Callable[[Callable[..., HttpResponse]], Callable[..., HttpResponse]]:
    """Count a view's POSTs against a limit."""

    def decorate(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        @wraps(view)
        def counted(request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
            if request.method == "POST":
                spend(request, limit)
            return view(request, *args, **kwargs)

        return counted

    return decorate
