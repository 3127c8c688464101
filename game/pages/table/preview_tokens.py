"""The hand and table that a page shows, as a signed token that it sends back for a preview.

A preview depends on nothing else, so it needs no database, and serves lessons and matches alike.
"""

from typing import NamedTuple

from django.core.signing import BadSignature, Signer

from game.engine import Build, Cards, Rules
from game.engine.state import HandAndTable


class VisibleCards(NamedTuple):
    """A `HandAndTable` with nothing more to it."""

    rules: Rules
    turn: int
    hand: Cards
    loose: Cards
    builds: tuple[Build, ...]


def make_token(view: HandAndTable) -> str:
    parts = [view.rules.as_dict(), view.turn, view.hand, view.loose, view.builds]
    return Signer(salt=__name__).sign_object(parts, compress=True)


def read_token(token: str) -> VisibleCards | None:
    """None unless we made the token, so that the engine is never given an impossible table."""
    try:
        settings, turn, hand, loose, builds = Signer(salt=__name__).unsign_object(token)
    except BadSignature:
        return None
    rules = Rules.from_dict(settings)
    return VisibleCards(rules, turn, hand, loose, tuple(Build(*build) for build in builds))
