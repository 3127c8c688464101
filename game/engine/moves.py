"""What a player does on a turn."""

from enum import StrEnum
from typing import NamedTuple

from game.engine.cards import Card, Cards


class Kind(StrEnum):
    CAPTURE = "capture"
    BUILD = "build"
    TRAIL = "trail"


CAPTURE, BUILD, TRAIL = Kind


class Move(NamedTuple):
    kind: Kind
    card: Card
    """The card played from the hand."""
    taken: Cards = 0
    """The table cards captured or built with. A build is named by all of its cards."""
    value: int = 0
    """The number announced for a build."""

    @property
    def cards(self) -> Cards:
        return self.card | self.taken
