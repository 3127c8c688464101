"""Cards and moves as text: `TD`, `trail 5H`, `capture 8S 3C 5H 8D`, `build 8 3H 5C`."""

import re
from collections.abc import Iterable

from game.engine.cards import DECK, Card, Cards, each, rank_of, suit_of
from game.engine.errors import Unreadable, quoted
from game.engine.moves import BUILD, TRAIL, Kind, Move
from game.engine.sentences import say

_TEXTS = {card: "A23456789TJQK"[rank_of(card) - 1] + "SHDC"[suit_of(card)] for card in DECK}
_CARDS = {
    spelling: card for card, text in _TEXTS.items() for spelling in (text, text.replace("T", "10"))
}
_KINDS = {kind.value: kind for kind in Kind}
_NUMBER = re.compile(r"[0-9]{1,3}")


def write_card(card: Card) -> str:
    return _TEXTS[card]


def write_cards(cards: Cards) -> list[str]:
    return [_TEXTS[card] for card in each(cards)]


def write_move(move: Move) -> str:
    verb = f"build {move.value}" if move.kind is BUILD else move.kind
    return " ".join([verb, _TEXTS[move.card], *write_cards(move.taken)])


def parse_card(text: object) -> Card:
    card = _CARDS.get(text.strip().upper()) if isinstance(text, str) else None
    if card is None:
        raise Unreadable.of(say("bad_card", text=quoted(text)))
    return card


def parse_cards(texts: Iterable[object]) -> Cards:
    cards = 0
    for card in map(parse_card, texts):
        if card & cards:
            raise Unreadable.of(say("repeated_card", text=write_card(card)))
        cards |= card
    return cards


def parse_move(text: object, hand: Cards = 0) -> Move:
    """Read a move. The hand card comes first or, if `hand` is given, anywhere.

    >>> write_move(parse_move("Capture 10d, 7h  3c"))
    'capture TD 3C 7H'
    """
    verb, *words = (text.replace(",", " ").split() if isinstance(text, str) else []) or [""]
    kind = _KINDS.get(verb.lower())
    if kind is None:
        raise Unreadable.of(say("bad_move.verb", text=quoted(text)))

    value = 0
    if kind is BUILD:
        if not words or not _NUMBER.fullmatch(words[0]):
            raise Unreadable.of(say("bad_move.value"))
        value = int(words.pop(0))
    if not words:
        raise Unreadable.of(say("bad_move.no_card"))
    if kind is TRAIL and len(words) > 1:
        raise Unreadable.of(say("bad_move.trail"))

    cards = parse_cards(words)
    card = cards & hand if (cards & hand).bit_count() == 1 else parse_card(words[0])
    return Move(kind, card, cards ^ card, value)
