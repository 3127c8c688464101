"""Which house rule would allow a move that this game refuses."""

from dataclasses import replace
from typing import Any, NamedTuple

from game.engine.cards import Cards
from game.engine.legality import is_legal
from game.engine.moves import BUILD, CAPTURE, Kind, Move
from game.engine.rules import Rules, decided_by
from game.engine.selections import Selection
from game.engine.state import Build, HandAndTable

# Each setting that allows more moves, with a value that does so. The smaller change comes first.
_LOOSENINGS: list[tuple[str, Any]] = [
    ("courts", "odd"),
    ("courts", "any"),
    ("open_builds", True),
    ("partner_builds", True),
]


class _Supposed(NamedTuple):
    rules: Rules
    turn: int
    hand: Cards
    loose: Cards
    builds: tuple[Build, ...]


def house_rule_allowing(
    view: HandAndTable, selection: Selection, kind: Kind | None = None, value: int | None = None
) -> str | None:
    """The setting's name. With no kind or value, any move of exactly these cards will do."""
    values = range(1, view.rules.highest_value + 1)
    moves = [Move(CAPTURE, *selection), *(Move(BUILD, *selection, number) for number in values)]
    meant = [move for move in moves if kind in (None, move.kind) and value in (None, move.value)]
    if not (selection.card and selection.taken) or any(is_legal(view, move) for move in meant):
        return None
    for name, setting in _LOOSENINGS:
        if name in decided_by(view.rules.tradition):
            continue
        rules = replace(view.rules, **{name: setting})
        supposed = _Supposed(rules, view.turn, view.hand, view.loose, view.builds)
        if any(is_legal(supposed, move) for move in meant):
            return name
    return None
