"""What is printed on each card."""

from dataclasses import dataclass
from typing import NamedTuple

from game.engine import DECK, Card, words, write_card
from game.engine.cards import ACE, BIG_CASSINO, JACK, LITTLE_CASSINO, rank_of, suit_of


class Pips(NamedTuple):
    """How far down the 140-unit face each row of pips is."""

    singles: tuple[int, ...] = ()
    pairs: tuple[int, ...] = ()
    trios: tuple[int, ...] = ()
    """A pair with one pip above it."""


@dataclass(frozen=True, eq=False)
class Face:
    """There is one for each card, so they compare, and hash, by identity."""

    code: str
    spoken: str
    rank: str
    suit: str
    pips: Pips
    court: str
    """jack, queen or king."""
    royal_value: str
    cassino: str
    """Big or Little."""
    is_starred: bool
    """It scores a point or two by itself."""


# No pair is level with the index suit, at 58.
_PIPS = {
    2: Pips(singles=(38, 102)),
    3: Pips(singles=(30, 70, 110)),
    4: Pips(pairs=(34, 106)),
    5: Pips(pairs=(30, 110), singles=(70,)),
    6: Pips(pairs=(28, 70, 112)),
    7: Pips(pairs=(26, 70, 114), singles=(48,)),
    8: Pips(pairs=(26, 70, 114), singles=(48, 92)),
    9: Pips(pairs=(22, 49, 91, 118), singles=(70,)),
    10: Pips(trios=(36, 70, 104), singles=(121,)),
}


def _face(card: Card) -> Face:
    rank = rank_of(card)
    cassino = {BIG_CASSINO: "Big", LITTLE_CASSINO: "Little"}.get(card, "")
    return Face(
        code=write_card(card),
        spoken=words.card_name(card) + (f", {cassino} Cassino" if cassino else ""),
        rank=words.rank_label(rank),
        suit=words.SUIT_NAMES[suit_of(card)],
        pips=_PIPS.get(rank, Pips()),
        court=words.rank_name(rank) if rank >= JACK else "",
        royal_value="1/14" if rank == ACE else str(rank) if rank >= JACK else "",
        cassino=cassino,
        is_starred=bool(cassino) or rank == ACE,
    )


FACES = {card: _face(card) for card in DECK}
