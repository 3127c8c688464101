"""How much one person, or one network address, may ask for. docs/operations.md lists these.

A person's limits are well above what anyone reaches by playing. An address gets far more, since a
whole school may share it.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpResponse
from django.utils.module_loading import import_string

from game import services
from game.web.visitors import Request

WINDOW = timedelta(hours=1)


class Limit(NamedTuple):
    """How many times in a `WINDOW` something may be done."""

    what: str
    per_person: int
    per_address: int


NEW_MATCHES = Limit("new matches", 120, 3_000)
HINTS = Limit("hints", 1_000, 20_000)
REVIEWS = Limit("review requests", 1_500, 20_000)


def spend(request: Request, limit: Limit) -> None:
    """Count one use, or raise `TooMany`."""
    player = request.visitor.player
    address = import_string(settings.CLIENT_IP_CALLABLE)(request)
    allowances = {
        f"{limit.what} by {player.user_id or player.guest}": limit.per_person,
        f"{limit.what} from {address}": limit.per_address,
    }
    services.use_allowances(allowances=allowances, window=WINDOW, what=limit.what)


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
