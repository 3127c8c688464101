"""Whole sentences, each a code and its facts, and the English that is made from them.

>>> from game.engine.cards import BIG_CASSINO
>>> wordings = {"wait": "{rank:a rank} could take {card:cards}."}
>>> in_english(say("wait", rank=10, card=BIG_CASSINO), wordings)
'A 10 could take 10♦.'
"""

from collections.abc import Callable, Mapping
from string import Formatter
from typing import Any, NamedTuple, TypeAlias, cast

from game.engine import words
from game.engine.moves import CAPTURE, Move

# More cards than this are counted and not named, so that a hint fits a phone.
MOST_NAMED = 3

Fact: TypeAlias = int | str | Move | tuple[int, ...]
Wording: TypeAlias = str | tuple[str, str]
"""English with placeholders, or its singular and its plural."""


class Sentence(NamedTuple):
    code: str
    facts: Mapping[str, Fact]
    """Numbers, ranks, sets of cards and moves. A wording's placeholders say which is which."""

    @property
    def number(self) -> int:
        """What chooses between a wording's singular and its plural."""
        return cast(int, self.facts["count"])


def say(code: str, **facts: Fact) -> Sentence:
    return Sentence(code, facts)


def gettext_noop(wording: str) -> Wording:
    """Marks a wording for translators. The pages translate it, and the engine never does."""
    return wording


def ngettext_noop(singular: str, plural: str) -> Wording:
    return singular, plural


class Writer(Formatter):
    """Fills in a wording. A placeholder's format names the kind of fact."""

    def __init__(self, formats: Mapping[str, Callable[[Any], str]]) -> None:
        self.formats = formats

    def format_field(self, value: Any, format_spec: str) -> str:
        return self.formats[format_spec](value)

    def sentence(self, wording: str, facts: Mapping[str, Fact]) -> str:
        text = self.vformat(wording, (), facts)
        return text[0].upper() + text[1:]


def in_english(sentence: Sentence, wordings: Mapping[str, Wording]) -> str:
    wording = wordings[sentence.code]
    if isinstance(wording, tuple):
        wording = wording[sentence.number != 1]
    return Writer(FORMATS).sentence(wording, sentence.facts)


def _name_of(move: Move) -> str:
    card = words.label(move.card)
    if move.kind is CAPTURE:
        return f"taking {_named(move.taken)} with {card}"
    return f"building {move.value} with {card}" if move.value else f"trailing {card}"


def _named(cards: int) -> str:
    count = cards.bit_count()
    return words.labels(cards) if count <= MOST_NAMED else f"{words.number_word(count)} cards"


def _plural(noun: str, count: int) -> str:
    return noun if count == 1 else f"{noun}s"


FORMATS: dict[str, Callable[[Any], str]] = {
    "": str,
    "move": _name_of,
    "cards": _named,
    "every card": words.labels,
    "sum": words.as_sum,
    "rank": words.rank_name,
    "a rank": words.a_captor,
    "ranks": lambda rank: f"{words.rank_name(rank)}s",
    "groups": words.plural,
    "either": lambda numbers: words.listed(map(str, numbers), "or"),
    "number": words.number_word,
    "card": lambda count: f"{words.number_word(count)} {_plural('card', count)}",
    "spade": lambda count: f"{words.number_word(count)} {_plural('spade', count)}",
    "point": lambda count: f"{count} {_plural('point', count)}",
}
