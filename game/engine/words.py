"""Cards and values as people say and read them."""

from collections.abc import Iterable

from game.engine.cards import HIGH_ACE, Card, Cards, each, rank_of, suit_of
from game.engine.sentences import gettext_noop as _

SUIT_SYMBOLS = "♠♥♦♣"
SUIT_NAMES = ("spades", "hearts", "diamonds", "clubs")
_LETTERS = {1: "A", 11: "J", 12: "Q", 13: "K"}
_RANK_NAMES = {1: _("ace"), 11: _("jack"), 12: _("queen"), 13: _("king"), HIGH_ACE: _("ace")}
_NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen"),
)


def rank_label(rank: int) -> str:
    return _LETTERS.get(rank, str(rank))


def label(card: Card) -> str:
    """A card as it is printed: 10♦."""
    return rank_label(rank_of(card)) + SUIT_SYMBOLS[suit_of(card)]


def rank_name(rank: int) -> str:
    return _RANK_NAMES.get(rank, str(rank))


def number_word(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def plural(value: int) -> str:
    """What a multiple build is called: eights."""
    return "sixes" if value == 6 else f"{number_word(value)}s"


def high_first(cards: Cards) -> list[Card]:
    return sorted(each(cards), key=rank_of, reverse=True)


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """
    >>> listed(["7♥", "7♣", "2♦"])
    '7♥, 7♣ and 2♦'
    """
    *most, last = words
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def as_sum(group: Cards) -> str:
    """A group as it is printed: 5♥+3♣."""
    return "+".join(map(label, high_first(group)))
