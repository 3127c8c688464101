"""What is printed on each card."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.engine import DECK, Card, Cards, Rules, words, write_card
from game.engine.cards import BIG_CASSINO, JACK, LITTLE_CASSINO, each, rank_of, suit_of, union
from game.engine.scoring import Scoreboard, card_points, scoring_cards
from game.engine.traditions import Tradition
from game.wording.cards import card_name


class Pips(NamedTuple):
    """How far down the 140-unit face each row of pips is."""

    singles: tuple[int, ...] = ()
    pairs: tuple[int, ...] = ()
    trios: tuple[int, ...] = ()
    """A pair with one pip above it."""


@dataclass(frozen=True, eq=False)
class Face:
    """Each is made once, so they compare, and hash, by identity."""

    card: Card
    code: str
    rank: str
    suit: str
    pips: Pips
    court: str
    """The name of its drawing: jack, queen or king."""
    is_cassino: bool
    is_unscored: bool = False
    """It has a star in this game, but nobody can score it in this round."""

    @property
    def spoken(self) -> str:
        name = card_name(self.card)
        if self.card == BIG_CASSINO:
            return _("%(card)s, Big Cassino") % {"card": name}
        return _("%(card)s, Little Cassino") % {"card": name} if self.is_cassino else name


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
    is_cassino = card in (BIG_CASSINO, LITTLE_CASSINO)
    return Face(
        card=card,
        code=write_card(card),
        rank=words.rank_label(rank),
        suit=words.SUIT_NAMES[suit_of(card)],
        pips=_PIPS.get(rank, Pips()),
        court=words.rank_name(rank) if rank >= JACK else "",
        is_cassino=is_cassino,
    )


FACES = {card: _face(card) for card in DECK}
_UNSCORED = {card: replace(face, is_unscored=True) for card, face in FACES.items()}


def faces_on(board: Scoreboard) -> Mapping[Card, Face]:
    """For the cards in play."""
    return _faces_under(board.rules.in_force, scoring_cards(board))


@lru_cache(1 << 8)
def _faces_under(tradition: Tradition, scoring: Cards) -> Mapping[Card, Face]:
    unscored = union(tradition.prizes.values()) & ~scoring
    return FACES | {card: _UNSCORED[card] for card in each(unscored)}


class Worth(NamedTuple):
    """What a game adds to a card's face."""

    code: str
    points: int
    """What it scores by itself."""
    value: str
    """What it counts, if its pips don't say: 12, or 1/14."""
    is_value_in_hand: bool


@lru_cache(1 << 8)
def worths_under(rules: Rules) -> tuple[Worth, ...]:
    higher = rules.in_force.values.higher_in_hand
    worths = (
        Worth(face.code, card_points(rules, card), _value(rules, card), bool(card & higher))
        for card, face in FACES.items()
    )
    return tuple(worth for worth in worths if worth.points or worth.value)


def _value(rules: Rules, card: Card) -> str:
    values, rank = rules.values_of(card), rank_of(card)
    return "" if values == (rank,) and rank < JACK else "/".join(map(str, values))
