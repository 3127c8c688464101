"""A round's score sheet: once it is over, or as far as it has gone."""

from collections.abc import Sequence
from operator import add
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from game.engine import Cards, Replay, RoundScore, Rules, score_round, scoring, words
from game.engine.cards import ACES, BIG_CASSINO, LITTLE_CASSINO, PRIZES, SPADES, each, union
from game.engine.scoring import Scoreboard, SideScore
from game.pages.table.presenters.cards import FACES, Face
from game.wording.cards import count_of_cards, count_of_points, labels
from game.wording.text import You, marked, per_language, side_names

_SPADE_ROWS = {
    "majority": gettext_lazy("Most spades"),
    "pips": gettext_lazy("Spades, by their numbers"),
    "each": gettext_lazy("Spades, 1 each and the jack 2"),
}
_MOST_NAMED = 6


class Cell(NamedTuple):
    points: int
    number: int = 0
    counted: str = ""
    """The number with what it counts, where there is room: 27 cards."""
    faces: tuple[Face, ...] = ()
    """The cards that scored the points."""


class Row(NamedTuple):
    label: str
    cells: tuple[Cell, ...]
    goal: int = 0
    """In a race that is still on, the number that makes sure of it."""


class Sheet(NamedTuple):
    number: int | None
    """None while the round is being played."""
    target: int
    sides: tuple[str, ...]
    rows: tuple[Row, ...]
    points: tuple[int, ...]
    earlier: tuple[int, ...]
    notes: tuple[str, ...]

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(map(add, self.earlier, self.points))

    @property
    def has_earlier(self) -> bool:
        return any(self.earlier)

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
    state, score = replay.state, score_round(replay.state)
    rules, order = state.rules, state.rules.sides_from(first_seat)
    sides = side_names(rules, names)
    return Sheet(
        number=number,
        target=rules.target,
        sides=tuple(sides[side] for side in order),
        rows=_rows(state, score.sheet, order, is_racing=False),
        points=tuple(score.points[side] for side in order),
        earlier=tuple(state.scores[side] for side in order),
        notes=tuple(_notes(replay, score, names)),
    )


class _Captured(NamedTuple):
    """A `Scoreboard` and no more, so that it stays the same until the next capture."""

    rules: Rules
    piles: tuple[Cards, ...]
    sweeps: tuple[int, ...]
    scores: tuple[int, ...]


def sheet_so_far(board: Scoreboard, names: Sequence[str], first_seat: int) -> Sheet:
    """The points that each side has banked, and how the races for cards and spades stand."""
    captured = _Captured(board.rules, board.piles, board.sweeps, board.scores)
    return _so_far(captured, tuple(side_names(board.rules, names)), first_seat)


@per_language(1 << 10)
def _so_far(board: _Captured, sides: tuple[str, ...], first_seat: int) -> Sheet:
    rules, order = board.rules, board.rules.sides_from(first_seat)
    columns = scoring.sure_sheet(rules, scoring.pooled(rules, board.piles), board.sweeps)
    return Sheet(
        number=None,
        target=rules.target,
        sides=tuple(sides[side] for side in order),
        rows=_rows(board, columns, order, is_racing=True),
        points=tuple(sum(columns[side]) for side in order),
        earlier=tuple(board.scores[side] for side in order),
        notes=tuple(_notes_so_far(board)),
    )


def _rows(
    board: Scoreboard, columns: Sequence[SideScore], order: Sequence[int], *, is_racing: bool
) -> tuple[Row, ...]:
    rules, piles = board.rules, scoring.pooled(board.rules, board.piles)
    rows = [
        (_("Most cards"), scoring.CARDS_TO_CLINCH),
        (str(_SPADE_ROWS[rules.spades]), scoring.SPADES_TO_CLINCH * (rules.spades == "majority")),
        (_("Aces"), 0),
        (_("Big Cassino 10♦"), 0),
        (_("Little Cassino 2♠"), 0),
        *[(_("Sweeps"), 0)] * rules.sweeps,
    ]
    sweeps = [
        sum(board.sweeps[seat] for seat in rules.seats_of(side)) for side in range(len(piles))
    ]
    by_side = [_cells(rules, columns[side], piles[side], sweeps[side]) for side in order]
    return tuple(
        Row(label, tuple(cells[index] for cells in by_side), goal * is_racing)
        for index, (label, goal) in enumerate(rows)
    )


def _cells(rules: Rules, column: SideScore, pile: Cards, sweeps: int) -> list[Cell]:
    scoring_spades = union(
        card for card in each(pile & SPADES) if scoring.spade_points(rules, card)
    )
    return [
        _cards(column.cards, pile.bit_count()),
        _spades(column.spades, (pile & SPADES).bit_count())
        if rules.spades == "majority"
        else _prizes(column.spades, scoring_spades),
        _prizes(column.aces, pile & ACES),
        _prizes(column.big_cassino, pile & BIG_CASSINO),
        _prizes(column.little_cassino, pile & LITTLE_CASSINO),
        _sweeps(column.sweeps, sweeps) if rules.cancel_sweeps else Cell(column.sweeps),
    ]


def _prizes(points: int, cards: Cards) -> Cell:
    return Cell(points, faces=tuple(FACES[card] for card in each(cards)))


def _cards(points: int, count: int) -> Cell:
    return Cell(points, count, count_of_cards(count))


def _spades(points: int, count: int) -> Cell:
    counted = ngettext("%(count)d spade", "%(count)d spades", count)
    return Cell(points, count, counted % {"count": count})


def _sweeps(points: int, count: int) -> Cell:
    counted = ngettext("%(count)d sweep", "%(count)d sweeps", count)
    return Cell(points, count, counted % {"count": count})


def _notes_so_far(board: Scoreboard) -> list[str]:
    rules = board.rules
    cards = _("Most cards scores %(points)s. Taking %(count)d of the 52 is enough.")
    spades = _("Most spades scores %(points)s. Taking %(count)d of the 13 is enough.")
    races = [(cards, scoring.MOST_CARDS_POINTS, scoring.CARDS_TO_CLINCH)]
    if rules.spades == "majority":
        races.append((spades, scoring.MOST_SPADES_POINTS, scoring.SPADES_TO_CLINCH))
    notes = [
        sentence % {"points": count_of_points(points), "count": count}
        for sentence, points, count in races
    ]
    if rules.sweeps:
        notes.append(_("A sweep is a capture that clears the table."))
    if rules.sweeps and rules.cancel_sweeps:
        notes.append(_("Sweeps cancel, so they are scored when the round ends."))
    banked = scoring.sure_points(rules, board.piles, board.sweeps)
    if 1 < rules.target <= max(map(add, board.scores, banked)):
        notes.append(_("The match is decided when the round ends."))
    if out := PRIZES & ~union(board.piles):
        named = " ".join(map(words.label, each(out)))
        notes.append(_("Prize cards not yet captured: %(cards)s.") % {"cards": named})
    return notes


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
