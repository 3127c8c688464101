"""Advice as whole sentences, each a code and its facts, and the English that is made from them."""

from collections.abc import Iterable, Mapping
from string import Formatter
from typing import Any, NamedTuple, Self

from game.engine import Kind, Move, words

# More cards than this are counted and not named, so that a hint fits a phone.
MOST_NAMED = 3


class Sentence(NamedTuple):
    code: str
    facts: Mapping[str, int | Move]
    """Numbers, ranks, sets of cards and moves. A wording's placeholders say which is which."""


class Reason(str):
    """English text that keeps the sentences it was made from, for a page to put in other words."""

    sentences: tuple[Sentence, ...]

    @classmethod
    def of(cls, sentences: Iterable[Sentence], wordings: Mapping[str, str]) -> Self:
        kept = tuple(sentences)
        texts = (_English().vformat(wordings[code], (), facts) for code, facts in kept)
        reason = cls(" ".join(text[0].upper() + text[1:] for text in texts))
        reason.sentences = kept
        return reason


def say(code: str, **facts: int | Move) -> Sentence:
    return Sentence(code, facts)


class _English(Formatter):
    """A placeholder's format names the kind of fact, or else the noun that a number counts."""

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "move":
                return _name_of(value)
            case "cards":
                return _named(value)
            case "rank":
                return words.rank_name(value)
            case "a rank":
                return words.a_captor(value)
            case "number":
                return words.number_word(value)
            case "point":
                return f"{value} point{'s' * (value != 1)}"
            case "":
                return str(value)
        return f"{words.number_word(value)} {format_spec}{'s' * (value != 1)}"


def _name_of(move: Move) -> str:
    card = words.label(move.card)
    if move.kind is Kind.CAPTURE:
        return f"taking {_named(move.taken)} with {card}"
    return f"building {move.value} with {card}" if move.value else f"trailing {card}"


def _named(cards: int) -> str:
    count = cards.bit_count()
    return words.labels(cards) if count <= MOST_NAMED else f"{words.number_word(count)} cards"
