"""Cards, and counts of them, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.engine import Card
from game.engine.cards import rank_of, suit_of
from game.wording.sentences import WRITER
from game.wording.text import per_language

labels = WRITER.labels
count_of_points = WRITER.count_of_points


def count_of_cards(count: int) -> str:
    return ngettext("%(count)d card", "%(count)d cards", count) % {"count": count}


@per_language(1 << 9)
def card_name(card: Card) -> str:
    """A card as it is spoken: queen of hearts."""
    by_suit = [
        _("%(rank)s of spades"),
        _("%(rank)s of hearts"),
        _("%(rank)s of diamonds"),
        _("%(rank)s of clubs"),
    ]
    return by_suit[suit_of(card)] % {"rank": WRITER.rank_name(rank_of(card))}
