"""Cards as bits.

A card is one bit of an integer and a set of cards is their bitwise or, so sets are immutable,
hashable and quick enough to search with. The bits run by rank and then by suit, which makes
numeric order the card order.
"""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

Card: TypeAlias = int
Cards: TypeAlias = int

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
HIGH_ACE = 14
RANKS = range(ACE, KING + 1)
SPADE, HEART, DIAMOND, CLUB = SUITS = range(4)


def card_of(rank: int, suit: int) -> Card:
    return 1 << (4 * (rank - 1) + suit)


def rank_of(card: Card) -> int:
    """1 for an ace up to 13 for a king. Given several cards, the highest rank among them."""
    return (card.bit_length() + 3) // 4


def suit_of(card: Card) -> int:
    return (card.bit_length() - 1) % 4


def each(cards: Cards) -> Iterator[Card]:
    """The cards of a set, in card order."""
    while cards:
        lowest = cards & -cards
        yield lowest
        cards ^= lowest


def union(sets: Iterable[Cards]) -> Cards:
    cards = 0
    for more in sets:
        cards |= more
    return cards


def total_of(cards: Cards) -> int:
    """What the cards add up to, aces low."""
    return sum(map(rank_of, each(cards)))


DECK: tuple[Card, ...] = tuple(card_of(rank, suit) for rank in RANKS for suit in SUITS)
ALL_CARDS = union(DECK)
OF_RANK = {rank: union(card_of(rank, suit) for suit in SUITS) for rank in RANKS}
ACES = OF_RANK[ACE]
FACES = OF_RANK[JACK] | OF_RANK[QUEEN] | OF_RANK[KING]
SPADES = union(card_of(rank, SPADE) for rank in RANKS)
BIG_CASSINO = card_of(10, DIAMOND)
LITTLE_CASSINO = card_of(2, SPADE)
