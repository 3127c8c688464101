"""Staff step through a match a move at a time, so its audit is kept until a row changes."""

from functools import lru_cache
from hashlib import sha256
from uuid import UUID

from game.audits import Audit, audit_match, read_steadily
from game.models import Match, Move, Round, Seat


def audited(match_id: UUID) -> tuple[Match, Audit]:
    """Both are shared between requests, so change neither."""
    return _audited(match_id, _digest_of_rows(match_id))


@lru_cache(maxsize=4)
def _audited(match_id: UUID, digest: bytes) -> tuple[Match, Audit]:
    return read_steadily(match_id, lambda match: (match, audit_match(match)))


def _digest_of_rows(match_id: UUID) -> bytes:
    """The version would not do, since damage doesn't change it."""
    tables = [
        Match.objects.filter(id=match_id).values_list(),
        Seat.objects.filter(match=match_id).values_list(),
        Round.objects.filter(match=match_id).values_list(),
        Move.objects.filter(match=match_id).values_list("ply", "seat", "notation", "by_stand_in"),
    ]
    return sha256(repr([list(rows) for rows in tables]).encode()).digest()
