"""The log of a round, and text to be read aloud."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.engine import DECK, Rules, Turn, words
from game.engine.banking import banked_by_turn
from game.engine.rules import HAND_SIZE
from game.engine.views import AnyView
from game.wording.cards import card_name
from game.wording.moves import told
from game.wording.scoring import gain_in_words, sweep_call, sweep_name, sweeps_are_stopped
from game.wording.text import NAME, unmarked

CARD_LABEL = re.compile(f"(?:10|[2-9AJQK])[{words.SUIT_SYMBOLS}]")
CARDS_BY_LABEL = {words.label(card): card for card in DECK}


class Line(NamedTuple):
    text: str
    """With the mover's name marked, since a person may call themselves anything."""
    sweep: str
    """What is called out, if the move was a sweep that scores."""
    by_stand_in: bool = False
    gains: str = ""
    """The points that it banked, apart from its prize cards'."""

    def __str__(self) -> str:
        return unmarked(self.sentences)

    @property
    def sentences(self) -> str:
        parts = [f"{self.text}."]
        if self.sweep:
            parts.append(self.sweep)
        if self.gains:
            parts.append(f"{self.gains}.")
        if self.by_stand_in:
            parts.append(_("The computer made that move."))
        return " ".join(parts)

    @property
    def halves(self) -> tuple[str, str]:
        """As far as the end of the name, and the rest."""
        name = NAME.search(self.text)
        end = name.end() if name else 0
        return self.text[:end], self.text[end:]


def line_of(turn: Turn, names: Sequence[str], rules: Rules) -> Line:
    text = told(rules, names[turn.seat], turn.move, turn.builds)
    return Line(text, sweep_call(rules) if turn.is_sweep else "")


def lines_of(view: AnyView, names: Sequence[str]) -> list[Line]:
    lines = [line_of(turn, names, view.rules) for turn in view.watched]
    for number, item in banked_by_turn(view):
        gains = filter(None, [lines[number].gains, gain_in_words(item)])
        lines[number] = lines[number]._replace(gains=" · ".join(gains))
    return lines


def lines_by_deal(view: AnyView, lines: Sequence[Line]) -> list[list[Line]]:
    deals: list[list[Line]] = [[]]
    for turn, line in zip(view.watched, lines, strict=True):
        deals[-1].append(line)
        if turn.ends_deal:
            deals.append([])
    return deals[:-1] if view.is_over and not deals[-1] else deals


def deal_note(view: AnyView) -> str:
    if view.stock_size == 0:
        last = _("Last cards") if view.rules.draw else _("Last deal")
        sweeps = view.rules.in_force.sweeps
        if sweeps and sweeps.need_stock and not sweeps_are_stopped(view):
            # Translators: as in "Last deal: no mökki", where there are no more sweeps.
            return _("%(last)s: no %(sweep)s") % {"last": last, "sweep": sweep_name(view.rules)}
        return last
    if view.rules.draw:
        return _("Draw after each turn")
    done = sum(turn.ends_deal for turn in view.watched) + 1
    deals = done + view.stock_size // (HAND_SIZE * view.rules.players)
    return _("Deal %(number)d of %(deals)d") % {"number": done, "deals": deals}


def spoken(text: str) -> str:
    """Screen readers say "black heart suit" for ♥, so spell the cards out, but not in a name."""
    parts = NAME.split(text)
    parts[::2] = map(_spelled_out, parts[::2])
    return "".join(parts)


def _spelled_out(text: str) -> str:
    text = CARD_LABEL.sub(lambda label: card_name(CARDS_BY_LABEL[label[0]]), text)
    return plus(text.split("+")) if "+" in text else text


def plus(addends: Iterable[str]) -> str:
    # Translators: read aloud between the cards of a sum.
    word = _("plus")
    return f" {word} ".join(addends)
