"""A shuffle that anyone can repeat once the secret is known.

The server shows the seal before the players choose their cuts, so neither side can pick the deal.
"""

from collections.abc import Iterable
from hashlib import sha256

from game.engine.cards import DECK, Card
from game.engine.notation import write_card

MAX_CUT_LENGTH = 64
CUT_SEPARATOR = "|"


def seal_of(secret: str) -> str:
    return _digest(secret)


def join_cuts(cuts: Iterable[str]) -> str:
    """The match's cut, from each seat's in order. A computer's seat has none."""
    return CUT_SEPARATOR.join(filter(None, cuts))


def shuffled_deck(secret: str, cut: str, round_number: int) -> list[Card]:
    """The deck of a round, top first."""
    return sorted(
        DECK, key=lambda card: _digest(f"{secret}:{cut}:{round_number}:{write_card(card)}")
    )


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
