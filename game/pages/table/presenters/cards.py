"""What is printed on each card."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.engine import DECK, Card, Rules, words, write_card
from game.engine.cards import ACE, BIG_CASSINO, JACK, LITTLE_CASSINO, rank_of, suit_of
from game.engine.rules import PRESETS
from game.engine.scoring import card_points
from game.wording.cards import card_name


class Pips(NamedTuple):
    """How far down the 140-unit face each row of pips is."""

    singles: tuple[int, ...] = ()
    pairs: tuple[int, ...] = ()
    trios: tuple[int, ...] = ()
    """A pair with one pip above it."""


@dataclass(frozen=True, eq=False)
class Face:
    """There is one for each card, so they compare, and hash, by identity."""

    card: Card
    code: str
    rank: str
    suit: str
    pips: Pips
    court: str
    """The name of its drawing: jack, queen or king."""
    royal_value: str
    is_cassino: bool
    may_score: bool
    """By itself, in one game or another."""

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
        royal_value="1/14" if rank == ACE else str(rank) if rank >= JACK else "",
        is_cassino=is_cassino,
        may_score=any(card_points(rules, card) for rules in PRESETS.values()),
    )


FACES = {card: _face(card) for card in DECK}


def worths_under(rules: Rules) -> tuple[tuple[str, int], ...]:
    """Each card that scores by itself, and its points."""
    worths = ((face.code, card_points(rules, card)) for card, face in FACES.items())
    return tuple((code, points) for code, points in worths if points)
