"""Cards, and counts of them, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.engine import Card, Cards, words
from game.engine.cards import ACE, HIGH_ACE, JACK, KING, QUEEN, rank_of, suit_of
from game.wording.text import listed, per_language


def labels(cards: Cards) -> str:
    """As in: 7♥, 7♣ and 2♦."""
    return listed(map(words.label, words.high_first(cards)))


def count_of_cards(count: int) -> str:
    return ngettext("%(count)d card", "%(count)d cards", count) % {"count": count}


def count_of_points(count: int) -> str:
    return ngettext("%(count)d point", "%(count)d points", count) % {"count": count}


def rank_name(rank: int) -> str:
    names = {ACE: _("ace"), JACK: _("jack"), QUEEN: _("queen"), KING: _("king")}
    return names.get(ACE if rank == HIGH_ACE else rank, str(rank))


def a_captor(value: int) -> str:
    """The card that captures a value: an 8, a queen."""
    names = {ACE: _("an ace"), 8: _("an 8"), JACK: _("a jack"), QUEEN: _("a queen")}
    names |= {KING: _("a king"), HIGH_ACE: names[ACE]}
    # Translators: a card of this rank, from 2 to 10.
    return names.get(value) or _("a %(number)d") % {"number": value}


@per_language(1 << 9)
def card_name(card: Card) -> str:
    """A card as it is spoken: queen of hearts."""
    by_suit = [
        _("%(rank)s of spades"),
        _("%(rank)s of hearts"),
        _("%(rank)s of diamonds"),
        _("%(rank)s of clubs"),
    ]
    return by_suit[suit_of(card)] % {"rank": rank_name(rank_of(card))}
