"""Puts a sentence into words. A placeholder's format names the kind of fact.

>>> from game.engine.cards import BIG_CASSINO
>>> from game.engine.sentences import say
>>> wordings = {"wait": "{rank:a rank} could take {card:cards}."}
>>> ENGLISH.write(say("wait", rank=10, card=BIG_CASSINO), wordings)
'A 10 could take 10♦.'
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from gettext import NullTranslations
from string import Formatter
from typing import Any

from game.engine import words
from game.engine.cards import Cards
from game.engine.moves import Kind, Move
from game.engine.sentences import Sentence, Wording
from game.engine.sentences import gettext_noop as _

# More cards than this are counted and not named, so that a hint fits a phone.
MOST_NAMED = 3

_CAPTORS = {
    "ace": _("an ace"),
    "8": _("an 8"),
    "jack": _("a jack"),
    "queen": _("a queen"),
    "king": _("a king"),
}


@dataclass(frozen=True)
class Writer(Formatter):
    """Its fields are all that differs between languages."""

    gettext: Callable[[str], str]
    ngettext: Callable[[str, str, int], str]
    listed: Callable[[Iterable[str]], str]
    either: Callable[[Iterable[str]], str]
    is_english: Callable[[], bool]
    """Only English spells numbers out, since elsewhere they would have to agree with a noun."""

    def write(self, sentence: Sentence, wordings: Mapping[str, Wording]) -> str:
        wording = wordings[sentence.code]
        if isinstance(wording, str):
            translated = self.gettext(wording)
        else:
            translated = self.ngettext(*wording, sentence.number)
        text = self.format(translated, **sentence.facts)
        return text[0].upper() + text[1:]

    def format_field(self, value: Any, format_spec: str) -> str:
        kinds: dict[str, Callable[[Any], str]] = {
            "": str,
            "move": self._move,
            "cards": self._few_cards,
            "every card": self.labels,
            "sum": words.as_sum,
            "rank": self.rank_name,
            "a rank": self._a_rank,
            "ranks": self._ranks,
            "groups": words.plural if self.is_english() else str,
            "number": words.number_word if self.is_english() else str,
            "either": lambda numbers: self.either(map(str, numbers)),
            "card": self._count_of_cards,
            "spade": self._count_of_spades,
            "point": self.count_of_points,
        }
        return kinds[format_spec](value)

    def labels(self, cards: Cards) -> str:
        """As in: 7♥, 7♣ and 2♦."""
        return self.listed(map(words.label, words.high_first(cards)))

    def rank_name(self, rank: int) -> str:
        return self.gettext(words.rank_name(rank))

    def count_of_points(self, count: int) -> str:
        return self.ngettext("%(count)d point", "%(count)d points", count) % {"count": count}

    def _count_of_cards(self, count: int) -> str:
        wording = self.ngettext("{count:number} card", "{count:number} cards", count)
        return self.format(wording, count=count)

    def _count_of_spades(self, count: int) -> str:
        wording = self.ngettext("{count:number} spade", "{count:number} spades", count)
        return self.format(wording, count=count)

    def _few_cards(self, cards: Cards) -> str:
        count = cards.bit_count()
        return self.labels(cards) if count <= MOST_NAMED else self._count_of_cards(count)

    def _a_rank(self, value: int) -> str:
        """The card that captures a value: an 8, a queen."""
        if captor := _CAPTORS.get(words.rank_name(value)):
            return self.gettext(captor)
        # Translators: a card of this rank, from 2 to 10.
        return self.gettext("a %(number)d") % {"number": value}

    def _ranks(self, rank: int) -> str:
        return f"{words.rank_name(rank)}s" if self.is_english() else self.rank_name(rank)

    def _move(self, move: Move) -> str:
        """As the subject of a sentence: taking 5♥ and 3♣ with 8♠."""
        facts = {"card": words.label(move.card), "value": move.value}
        if move.kind is Kind.CAPTURE:
            facts["cards"] = self._few_cards(move.taken)
            # Translators: this stands as {other:move} in a hint, often as its subject.
            return self.gettext("taking %(cards)s with %(card)s") % facts
        if move.kind is Kind.BUILD:
            # Translators: this stands as {other:move} in a hint, often as its subject.
            return self.gettext("building %(value)d with %(card)s") % facts
        # Translators: this stands as {other:move} in a hint, often as its subject.
        return self.gettext("trailing %(card)s") % facts


ENGLISH = Writer(
    gettext=NullTranslations().gettext,
    ngettext=NullTranslations().ngettext,
    listed=words.listed,
    either=lambda items: words.listed(items, "or"),
    is_english=lambda: True,
)
