"""Moves in words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.engine import DECK, Build, Cards, Kind, Move, Rules, Turn, words
from game.engine.cards import ACES, HIGH_ACE, each, rank_of
from game.engine.groups import split
from game.engine.rules import HAND_SIZE
from game.engine.views import AnyView

CARD_LABEL = re.compile(f"(?:10|[2-9AJQK])[{words.SUIT_SYMBOLS}]")
CARDS_BY_LABEL = {words.label(card): card for card in DECK}

_MOST_NAMED = 10


class Line(NamedTuple):
    """The name stays apart from the deed, since a person may call themselves anything."""

    name: str
    deed: str
    is_sweep: bool
    by_stand_in: bool = False

    def __str__(self) -> str:
        parts = [f"{self.name} {self.deed}."]
        if self.is_sweep:
            parts.append(_("Sweep!"))
        if self.by_stand_in:
            parts.append(_("The computer made that move."))
        return " ".join(parts)


def line_of(turn: Turn, names: Sequence[str], rules: Rules) -> Line:
    """A sweep is news only where it scores."""
    return Line(names[turn.seat], _deed(turn.move, turn.builds), rules.sweeps and turn.is_sweep)


def lines_by_deal(view: AnyView, lines: Sequence[Line]) -> list[list[Line]]:
    deals: list[list[Line]] = [[]]
    for turn, line in zip(view.watched, lines, strict=True):
        deals[-1].append(line)
        if turn.ends_deal:
            deals.append([])
    return deals[:-1] if view.is_over and not deals[-1] else deals


def deal_note(view: AnyView) -> str:
    if view.stock_size == 0:
        return "Last cards" if view.rules.draw else "Last deal"
    if view.rules.draw:
        return "Draw after each turn"
    a_deal = HAND_SIZE * view.rules.players
    done = sum(turn.ends_deal for turn in view.watched) + 1
    return f"Deal {done} of {done + view.stock_size // a_deal}"


def captured_in_words(move: Move, builds: tuple[Build, ...]) -> str:
    """What a capture takes, group by group: 5♥+3♣ and 8♦."""
    if move.taken.bit_count() > _MOST_NAMED:
        return f"{move.taken.bit_count()} cards"
    taken = [build for build in builds if build.cards & move.taken]
    loose = move.taken - sum(build.cards for build in taken)
    value = HIGH_ACE if move.card & ACES else rank_of(move.card)
    summed = [build for build in taken if build.value < value and build.is_single]
    groups = sorted(split(loose, value, summed) or each(loose), key=_lowest)
    whole = [build for build in taken if build not in summed]
    return words.listed([*map(_build_name, whole), *map(words.as_sum, groups)])


def spoken(text: str) -> str:
    """Screen readers say "black heart suit" for ♥, so spell the cards out."""
    text = CARD_LABEL.sub(lambda label: words.card_name(CARDS_BY_LABEL[label[0]]), text)
    return text.replace("+", " plus ")


@lru_cache(1 << 12)
def _deed(move: Move, builds: tuple[Build, ...]) -> str:
    card = words.label(move.card)
    if move.kind is Kind.TRAIL:
        return f"trailed {card}"
    if move.kind is Kind.CAPTURE:
        return f"took {captured_in_words(move, builds)} with {card}"

    joined = [build for build in builds if build.cards & move.taken]
    loose = move.taken - sum(build.cards for build in joined)
    if lower := [build for build in joined if build.value != move.value]:
        old, others = lower[0].value, loose | sum(build.cards for build in lower[1:])
        if old + rank_of(move.card) != move.value:
            # With open builds, the table's cards can help.
            return f"raised {old} to {move.value} with {card}, using {words.labels(others)}"
        gathering = f", adding {words.labels(others)}" if others else ""
        return f"raised {old} to {move.value} with {card}{gathering}"
    if joined:
        return f"added {words.labels(move.card | loose)} to the build of {move.value}"
    return f"built {move.value} with {card} on {words.labels(loose)}"


def _build_name(build: Build) -> str:
    return f"the build ({', '.join(map(words.as_sum, split(build.cards, build.value)))})"


def _lowest(cards: Cards) -> int:
    return cards & -cards
