"""Everything stored about a user, as JSON."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from accounts.models import User
from game.models import Seat
from game.records import record_of

_dumps = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False)


def export_of(user: User) -> Iterator[str]:
    """One JSON object, a match at a time, since a long history is too large to hold."""
    ledger = user.ledger.order_by("id").values("kind", "amount", "reason", "match", "created_at")
    yield f'{{"account": {_dumps(_account(user))},\n"ledger": {_dumps(list(ledger))},\n"matches": ['
    seats = user.seats.for_listing().prefetch_related("match__moves").order_by("match__created_at")
    for index, seat in enumerate(seats.iterator(chunk_size=50)):
        yield f"{',' if index else ''}\n{_dumps(_match(seat))}"
    yield "\n]}\n"


def _account(user: User) -> dict[str, Any]:
    return {
        "username": user.username,
        "email": user.email,
        "joined": user.date_joined,
        "last_sign_in": user.last_login,
        "preferences": user.preferences,
        "lessons": [done.lesson for done in user.lessons_done.all()],
        "balance": user.balance,
    }


def _match(seat: Seat) -> dict[str, Any]:
    match = seat.match
    return {
        "id": match.id,
        "status": match.status,
        "started": match.created_at,
        "ended": match.ended_at,
        "seat": seat.number,
        "result": seat.result,
        "hints_used": seat.hints_used,
        "undos_used": seat.undos_used,
        "record": record_of(match),
    }
