"""The hand and table that a page shows, as a signed token that it sends back for a preview.

A preview depends on nothing else, so it needs no database, and serves lessons and matches alike.
"""

from typing import NamedTuple

from django.core.signing import BadSignature, Signer

from game.engine import Build, Cards, Rules
from game.engine.state import InSight


class VisibleCards(NamedTuple):
    """An `InSight` with nothing more to it."""

    rules: Rules
    turn: int
    hand: Cards
    loose: Cards
    builds: tuple[Build, ...]
    stock_size: int
    scores: tuple[int, ...]


def make_token(view: InSight) -> str:
    parts = [view.rules.as_dict(), view.turn, view.hand, view.loose, view.builds]
    parts += [view.stock_size, view.scores]
    return Signer(salt=__name__).sign_object(parts, compress=True)


def read_token(token: str) -> VisibleCards | None:
    """None unless we made the token, so that the engine is never given an impossible table."""
    try:
        parts = Signer(salt=__name__).unsign_object(token)
    except BadSignature:
        return None
    settings, turn, hand, loose, builds, stock_size, scores = parts
    builds = tuple(Build(*build) for build in builds)
    return VisibleCards(
        Rules.from_dict(settings), turn, hand, loose, builds, stock_size, tuple(scores)
    )
