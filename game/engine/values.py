"""What the cards count. On the table that is always a card's rank, if it is anything."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from game.engine.cards import (
    ACE,
    ACES,
    BIG_CASSINO,
    DECK,
    FACES,
    HIGH_ACE,
    LITTLE_CASSINO,
    Card,
    Cards,
    rank_of,
    union,
)

MAX_VALUE = 16


@dataclass(frozen=True, eq=False)
class CardValues:
    unusual: Mapping[Cards, tuple[int, ...]]
    """The cards that don't capture just as their rank. With no value, a card only matches."""

    @cached_property
    def of_card(self) -> dict[Card, tuple[int, ...]]:
        """The values at which each card captures from the hand."""
        values = {card: (rank_of(card),) for card in DECK}
        return values | {
            card: these for cards, these in self.unusual.items() for card in DECK if card & cards
        }

    @cached_property
    def captors(self) -> tuple[Cards, ...]:
        """By value, the cards that capture it."""
        return tuple(
            union(card for card in DECK if value in self.of_card[card])
            for value in range(MAX_VALUE + 1)
        )

    @cached_property
    def valueless(self) -> Cards:
        return union(card for card in DECK if not self.of_card[card])

    @cached_property
    def higher_in_hand(self) -> Cards:
        """The cards that have a value, but never capture as their rank."""
        others = union(card for card in DECK if rank_of(card) not in self.of_card[card])
        return others & ~self.valueless

    @cached_property
    def highest(self) -> int:
        return max(value for values in self.of_card.values() for value in values)

    @cached_property
    def high_aces(self) -> bool:
        """Where an ace is 1 or 14, one that lies alone on the table is a group of 14 too."""
        return bool(self.captors[ACE] & self.captors[HIGH_ACE])


PLAIN = CardValues({FACES: ()})
ROYAL = CardValues({ACES: (ACE, HIGH_ACE)})
FINNISH = CardValues({ACES: (HIGH_ACE,), LITTLE_CASSINO: (15,), BIG_CASSINO: (16,)})
