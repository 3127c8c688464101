"""The engine's and Mina's sentences, in the reader's language."""

from collections.abc import Callable, Mapping

from django.conf import settings
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from game.engine import Cards, CassinoError, Kind, Move, refusals, words
from game.engine.sentences import FORMATS, MOST_NAMED, Sentence, Wording, Writer
from game.mina.advice.hints import english
from game.mina.advice.reasons import Reason, first_to_fit
from game.mina.advice.review import drawbacks
from game.wording.cards import a_captor, count_of_points, labels, rank_name
from game.wording.text import either

_ADVICE = english.WORDINGS | drawbacks.WORDINGS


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


def refusal_text(error: CassinoError) -> str:
    """Errors that only a program can meet stay in English."""
    return _said(error.sentence, refusals.WORDINGS) if error.sentence else error.message


def advice_text(reason: Reason) -> str:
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
