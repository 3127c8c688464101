"""What is printed on each card."""

from dataclasses import dataclass
from typing import NamedTuple

from game.engine import DECK, Card, words, write_card
from game.engine.cards import ACE, BIG_CASSINO, JACK, LITTLE_CASSINO, rank_of, suit_of


class Pip(NamedTuple):
    """A centre on the card's 100 by 140 face."""

    x: int
    y: int

    @property
    def is_upturned(self) -> bool:
        return self.y > 70


@dataclass(frozen=True, eq=False)
class Face:
    """There is one for each card, so they compare, and hash, by identity."""

    code: str
    spoken: str
    rank: str
    suit: str
    pips: list[Pip]
    picture: str
    """ace, jack, queen or king."""
    royal_value: str
    cassino: str
    """Big or Little."""


def _sides(*rows: int) -> list[Pip]:
    return [Pip(x, y) for y in rows for x in (35, 65)]


def _middle(*rows: int) -> list[Pip]:
    return [Pip(50, y) for y in rows]


_PIPS = {
    2: _middle(34, 106),
    3: _middle(34, 70, 106),
    4: _sides(34, 106),
    5: _sides(34, 106) + _middle(70),
    6: _sides(34, 70, 106),
    7: _sides(34, 70, 106) + _middle(52),
    8: _sides(34, 70, 106) + _middle(52, 88),
    9: _sides(31, 57, 83, 109) + _middle(70),
    10: _sides(31, 57, 83, 109) + _middle(44, 96),
}


def _face(card: Card) -> Face:
    rank = rank_of(card)
    cassino = {BIG_CASSINO: "Big", LITTLE_CASSINO: "Little"}.get(card, "")
    return Face(
        code=write_card(card),
        spoken=words.card_name(card) + (f", {cassino} Cassino" if cassino else ""),
        rank=words.rank_label(rank),
        suit=words.SUIT_NAMES[suit_of(card)],
        pips=_PIPS.get(rank, []),
        picture="" if rank in _PIPS else words.rank_name(rank),
        royal_value="1/14" if rank == ACE else str(rank) if rank >= JACK else "",
        cassino=cassino,
    )


FACES = {card: _face(card) for card in DECK}
