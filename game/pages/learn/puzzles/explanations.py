"""Why a puzzle's best line is best, in words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from game.engine import Cards, words
from game.engine.cards import each
from game.mina.advice.puzzles import Puzzle, Theme, themes_of

THEME_NAMES = {
    Theme.SAFE_BUILD: gettext_lazy("A safe build"),
    Theme.TAKING_OVER: gettext_lazy("Taking over a build"),
    Theme.LAST_CAPTURE: gettext_lazy("The last capture"),
    Theme.DENYING_A_SWEEP: gettext_lazy("Denying a sweep"),
    Theme.MAKING_A_SWEEP: gettext_lazy("Making a sweep"),
    Theme.SCORING_CARDS: gettext_lazy("Cards that score"),
    Theme.MOST_CARDS: gettext_lazy("Most cards"),
    Theme.MOST_SPADES: gettext_lazy("Most spades"),
}


class ThemeRow(NamedTuple):
    theme: str
    sentence: str


def goal_in_words(margin: int) -> str:
    if margin > 0:
        goal = ngettext("Win the round by %(n)d point", "Win the round by %(n)d points", margin)
    elif margin < 0:
        goal = ngettext(
            "Lose the round by only %(n)d point", "Lose the round by only %(n)d points", -margin
        )
    else:
        return _("Finish the round in a tie")
    return goal % {"n": abs(margin)}


def reasons_for(puzzle: Puzzle) -> list[ThemeRow]:
    themes = themes_of(puzzle).items()
    return [ThemeRow(str(THEME_NAMES[theme]), _sentence(theme, facts)) for theme, facts in themes]


def _sentence(theme: Theme, facts: Mapping[str, Any]) -> str:
    best, obvious = facts.get("best"), facts.get("count")
    match theme:
        case Theme.SAFE_BUILD:
            sentence = _("Mina has no reply that takes or changes your build of %(best)d.")
        case Theme.TAKING_OVER:
            sentence = _("Mina’s build becomes your build of %(best)d, and you collect it.")
        case Theme.LAST_CAPTURE:
            sentence = _("You make the last capture instead of Mina, which brings you %(cards)s.")
        case Theme.DENYING_A_SWEEP if not best:
            sentence = _(
                "The obvious move lets Mina take the whole table, a sweep. These moves never do."
            )
        case Theme.DENYING_A_SWEEP:
            sentence = _("Mina’s sweeps fall from %(obvious)d to %(best)d.")
        case Theme.MAKING_A_SWEEP if not obvious:
            sentence = _("You get to take the whole table, a sweep, which the obvious move misses.")
        case Theme.MAKING_A_SWEEP:
            sentence = _("Your sweeps rise from %(obvious)d to %(best)d.")
        case Theme.SCORING_CARDS:
            sentence = _("You win %(cards)s, which the obvious move leaves to Mina.")
        case Theme.MOST_CARDS:
            sentence = _("You end with %(best)d of the 52 cards instead of %(obvious)d.")
        case Theme.MOST_SPADES:
            sentence = _("You end with %(best)d of the 13 spades instead of %(obvious)d.")
    return sentence % {"best": best, "obvious": obvious, **_naming(facts.get("cards", 0))}


def _naming(cards: Cards) -> dict[str, str]:
    return {"cards": " ".join(map(words.label, each(cards)))}
