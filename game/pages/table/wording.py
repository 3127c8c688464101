"""Cards, lists, and the engine's and Mina's sentences, in the reader's language."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.utils.translation import get_language, ngettext, pgettext
from django.utils.translation import gettext as _

from game.engine import Card, Cards, CassinoError, Kind, Move, refusals, words
from game.engine.cards import ACE, HIGH_ACE, JACK, KING, QUEEN, rank_of, suit_of
from game.engine.sentences import FORMATS, MOST_NAMED, Sentence, Wording, Writer
from game.mina.hints import english
from game.mina.review import reasons
from game.mina.sentences import Reason, first_to_fit

_P = ParamSpec("_P")
_T = TypeVar("_T")

# Unicode's marks around isolated text.
_NAME_START, _NAME_END = "\u2068", "\u2069"
NAME = re.compile(f"{_NAME_START}(.*?){_NAME_END}")

_ADVICE = english.WORDINGS | reasons.WORDINGS
# Spanish changes a conjunction that comes before its own sound: 7 u 8, Ana e Inés.
_SOUND_CHANGES = {
    ("es", "o"): (re.compile(r"h?[oó]|8|11\b", re.IGNORECASE), "u"),
    ("es", "y"): (re.compile(r"h?[ií](?![aeo])", re.IGNORECASE), "e"),
}


def per_language(maxsize: int) -> Callable[[Callable[_P, _T]], Callable[_P, _T]]:
    """An `lru_cache` for a function that makes text."""

    def decorate(function: Callable[_P, _T]) -> Callable[_P, _T]:
        def keyed(language: str | None, *args: Any, **kwargs: Any) -> _T:
            return function(*args, **kwargs)

        cached: Callable[..., _T] = lru_cache(maxsize)(keyed)

        @wraps(function)
        def in_this_language(*args: _P.args, **kwargs: _P.kwargs) -> _T:
            return cached(get_language(), *args, **kwargs)

        return in_this_language

    return decorate


def marked(name: object) -> str:
    """A name for a sentence. `with_chips` sets it apart, and reads no card in it."""
    return f"{_NAME_START}{unmarked(str(name))}{_NAME_END}"


def unmarked(text: str) -> str:
    return text.replace(_NAME_START, "").replace(_NAME_END, "")


class You(str):
    """The reader's name. A sentence about them has a wording of its own, as its verb may change."""


def you() -> You:
    return You(pgettext("the reader's name", "You"))


def listed(items: Iterable[object]) -> str:
    """As in: a, b and c."""
    # Translators: before the last item of a list.
    return _joined(items, pgettext("list", "and"))


def either(items: Iterable[object]) -> str:
    """As in: a, b or c."""
    # Translators: before the last item of a list.
    return _joined(items, pgettext("list", "or"))


def paired(first: str, second: str) -> str:
    # Translators: between two partners' names.
    return _joined((first, second), pgettext("list", "&"))


def _joined(items: Iterable[object], conjunction: str) -> str:
    texts = list(map(str, items))
    if change := _SOUND_CHANGES.get((get_language(), conjunction)):
        sound, changed = change
        conjunction = changed if sound.match(unmarked(texts[-1])) else conjunction
    return words.listed(texts, conjunction)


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


def move_name(move: Move) -> str:
    """A move as the subject of a sentence: taking 5♥ and 3♣ with 8♠."""
    facts = {"card": words.label(move.card), "value": move.value}
    if move.kind is Kind.CAPTURE:
        # Translators: this stands as {other:move} in a hint, often as its subject.
        return _("taking %(cards)s with %(card)s") % (facts | {"cards": _named(move.taken)})
    if move.kind is Kind.BUILD:
        # Translators: this stands as {other:move} in a hint, often as its subject.
        return _("building %(value)d with %(card)s") % facts
    # Translators: this stands as {other:move} in a hint, often as its subject.
    return _("trailing %(card)s") % facts


def refusal(error: CassinoError) -> str:
    """Errors that only a program can meet stay in English."""
    return _said(error.sentence, refusals.WORDINGS) if error.sentence else error.message


def advice(reason: Reason) -> str:
    """As much of a hint, or of a review's reason, as fits a phone."""
    return first_to_fit(reason.drafts, lambda draft: " ".join(_said(one, _ADVICE) for one in draft))


def _said(sentence: Sentence, wordings: Mapping[str, Wording]) -> str:
    wording, facts = wordings[sentence.code], sentence.facts
    if isinstance(wording, str):
        return _WRITER.sentence(_(wording), facts)
    return _WRITER.sentence(ngettext(*wording, sentence.number), facts)


def _named(cards: Cards) -> str:
    return labels(cards) if cards.bit_count() <= MOST_NAMED else _cards(cards.bit_count())


def _cards(count: int) -> str:
    wording = ngettext("{count:number} card", "{count:number} cards", count)
    return _WRITER.format(wording, count=count)


def _spades(count: int) -> str:
    wording = ngettext("{count:number} spade", "{count:number} spades", count)
    return _WRITER.format(wording, count=count)


def _spelled(kind: str, otherwise: Callable[[int], str] = str) -> Callable[[int], str]:
    """Only English has words for these, since elsewhere they would have to agree with a noun."""
    return lambda fact: (FORMATS[kind] if _is_english() else otherwise)(fact)


def _is_english() -> bool:
    return get_language() in (None, settings.LANGUAGE_CODE)


_WRITER = Writer(
    FORMATS
    | {
        "move": move_name,
        "cards": _named,
        "every card": labels,
        "rank": rank_name,
        "a rank": a_captor,
        "ranks": _spelled("ranks", rank_name),
        "groups": _spelled("groups"),
        "number": _spelled("number"),
        "either": either,
        "card": _cards,
        "spade": _spades,
        "point": count_of_points,
    }
)
