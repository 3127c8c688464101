"""The score sheet of a finished round."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from game.engine import Cards, Replay, RoundScore, Rules, score_round, words
from game.engine.cards import PRIZES, SPADES
from game.pages.table.presenters.cards import FACES, Face
from game.wording.cards import count_of_cards, labels
from game.wording.text import You, marked, side_names

_SPADE_ROWS = {
    "majority": gettext_lazy("Most spades"),
    "pips": gettext_lazy("Spades, by pips"),
    "each": gettext_lazy("Spades, 1 each"),
}
_MOST_NAMED = 6


class Cell(NamedTuple):
    points: int
    number: int = 0
    counted: str = ""
    """The number with what it counts, where there is room: 27 cards."""


class Row(NamedTuple):
    label: str
    cells: list[Cell]


class Winnings(NamedTuple):
    """What one side scored in a round, as its prize cards and whatever else it won."""

    side: str
    points: int
    total: int
    prizes: list[Face]
    others: list[tuple[str, int]]


class Sheet(NamedTuple):
    number: int
    sides: list[str]
    rows: list[Row]
    points: list[int]
    totals: list[int]
    notes: list[str]
    winnings: list[Winnings]
    is_counted_out: bool

    @property
    def summary(self) -> str:
        # Translators: a side's points in the round, and its score in the match.
        sentence = _("%(side)s: %(points)d, making %(total)d.")
        scores = zip(self.sides, self.points, self.totals, strict=True)
        return " ".join(
            [
                _("Round %(number)d is over.") % {"number": self.number},
                *(
                    sentence % {"side": marked(side), "points": points, "total": total}
                    for side, points, total in scores
                ),
            ]
        )


def sheet_of(replay: Replay, number: int, names: Sequence[str], first_seat: int = 0) -> Sheet:
    """Columns start with the side of `first_seat`."""
    rules, score = replay.state.rules, score_round(replay.state)
    order = rules.sides_from(first_seat)
    sides, rows = side_names(rules, names), _rows(rules, score, replay.state.sweeps)
    return Sheet(
        number=number,
        sides=[sides[side] for side in order],
        rows=[Row(label, [cells[side] for side in order]) for label, cells in rows],
        points=[score.points[side] for side in order],
        totals=[score.totals[side] for side in order],
        notes=_notes(replay, score, names),
        winnings=[_winnings(rules, score, side, sides[side]) for side in order],
        is_counted_out=any(replay.state.hands),
    )


def _winnings(rules: Rules, score: RoundScore, side: int, name: str) -> Winnings:
    column = score.sheet[side]
    others = {
        _("Most cards"): column.cards,
        _("Most spades") if rules.spades == "majority" else _("Spades"): column.spades,
        ngettext("Sweep", "Sweeps", column.sweeps): column.sweeps,
    }
    return Winnings(
        side=name,
        points=score.points[side],
        total=score.totals[side],
        prizes=[FACES[card] for card in words.high_first(score.piles[side] & PRIZES)],
        others=[(label, points) for label, points in others.items() if points],
    )


def _rows(rules: Rules, score: RoundScore, sweeps: Sequence[int]) -> list[Row]:
    sides = list(zip(score.sheet, score.piles, strict=True))
    rows = [
        Row(_("Most cards"), [_cards(side.cards, pile.bit_count()) for side, pile in sides]),
        Row(
            str(_SPADE_ROWS[rules.spades]),
            [_spades(side.spades, (pile & SPADES).bit_count()) for side, pile in sides],
        ),
        Row(_("Aces"), [Cell(side.aces) for side in score.sheet]),
        Row(_("Big Cassino"), [Cell(side.big_cassino) for side in score.sheet]),
        Row(_("Little Cassino"), [Cell(side.little_cassino) for side in score.sheet]),
    ]
    if rules.sweeps:
        cells = [Cell(side.sweeps) for side in score.sheet]
        for side in range(rules.sides) if rules.cancel_sweeps else ():
            made = sum(sweeps[seat] for seat in rules.seats_of(side))
            cells[side] = _sweeps(cells[side].points, made)
        rows.append(Row(_("Sweeps"), cells))
    return rows


def _cards(points: int, count: int) -> Cell:
    return Cell(points, count, count_of_cards(count))


def _spades(points: int, count: int) -> Cell:
    counted = ngettext("%(count)d spade", "%(count)d spades", count)
    return Cell(points, count, counted % {"count": count})


def _sweeps(points: int, count: int) -> Cell:
    counted = ngettext("%(count)d sweep", "%(count)d sweeps", count)
    return Cell(points, count, counted % {"count": count})


def _notes(replay: Replay, score: RoundScore, names: Sequence[str]) -> list[str]:
    state, left = replay.state, replay.leftovers
    if any(state.hands):
        return [_("The match was counted out, so only the sure points are scored.")]
    notes = []
    if state.rules.sweeps and sum(state.sweeps) > sum(side.sweeps for side in score.sheet):
        notes.append(_("Sweeps cancel, so each side scores only those beyond the fewest."))
    if state.last_capturer is None:
        notes.append(_("Nobody captured, so the table goes to nobody."))
    elif left:
        notes.append(_leftovers_note(names[state.last_capturer], left))
    if state.last_capturer is not None and not any(side.cards for side in score.sheet):
        notes.append(_("Most cards is tied, so nobody scores it."))
    if score.winner is None and max(score.totals) >= state.rules.target:
        notes.append(_("The lead is tied, so the match goes on."))
    return notes


def _leftovers_note(name: str, left: Cards) -> str:
    count = left.bit_count()
    cards = labels(left) if count <= _MOST_NAMED else count_of_cards(count)
    if isinstance(name, You):
        return _("You captured last, and so took %(cards)s.") % {"cards": cards}
    facts = {"name": marked(name), "cards": cards}
    return _("%(name)s captured last, and so took %(cards)s.") % facts
