"""A round's score sheet: once it is over, or as far as it has gone."""

from collections.abc import Iterator, Sequence
from operator import add
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.engine import Cards, Replay, RoundScore, Rules, score_round, scoring, words
from game.engine.cards import SPADES, each, union
from game.engine.score_items import Majority, Prizes, ScoreItem, Sweeps, Winnings
from game.engine.scoring import Captured, Scoreboard, SideScore
from game.pages.table.presenters.cards import FACES, Face
from game.wording.cards import count_of_cards, count_of_points, labels
from game.wording.scoring import (
    carried_in_words,
    count_of_sweeps,
    need_in_words,
    sweep_name,
    sweeps_are_stopped,
)
from game.wording.text import You, marked, per_language, side_names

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


def sheet_so_far(board: Scoreboard, names: Sequence[str], first_seat: int) -> Sheet:
    """The points that each side has banked, and how the races for cards and spades stand."""
    return _so_far(Captured.of(board), tuple(side_names(board.rules, names)), first_seat)


@per_language(1 << 10)
def _so_far(board: Captured, sides: tuple[str, ...], first_seat: int) -> Sheet:
    rules, order = board.rules, board.rules.sides_from(first_seat)
    columns = scoring.sure_sheet(board)
    return Sheet(
        number=None,
        target=rules.target,
        sides=tuple(sides[side] for side in order),
        rows=_rows(board, columns, order, is_racing=True),
        points=tuple(sum(columns[side].values()) for side in order),
        earlier=tuple(board.scores[side] for side in order),
        notes=tuple(_notes_so_far(board)),
    )


def _rows(
    board: Scoreboard, columns: Sequence[SideScore], order: Sequence[int], *, is_racing: bool
) -> tuple[Row, ...]:
    won = scoring.winnings_of(board, None, is_final=False)
    return tuple(
        Row(
            label=_(item.label),
            cells=tuple(
                _cell(board.rules, item, columns[side][item.name], won, side) for side in order
            ),
            goal=item.to_clinch if is_racing and isinstance(item, Majority) else 0,
        )
        for item in scoring.items_of(board)
    )


def _cell(rules: Rules, item: ScoreItem, points: int, won: Winnings, side: int) -> Cell:
    match item:
        case Prizes():
            return Cell(
                points, faces=tuple(map(FACES.__getitem__, each(won.piles[side] & item.cards)))
            )
        case Majority():
            count = (won.piles[side] & item.cards).bit_count()
            counted = _spades(count) if item.cards == SPADES else count_of_cards(count)
            return Cell(points, count, counted)
        case Sweeps(cancel=True):
            return Cell(points, won.sweeps[side], count_of_sweeps(rules, won.sweeps[side]))
    return Cell(points)


def _spades(count: int) -> str:
    return ngettext("%(count)d spade", "%(count)d spades", count) % {"count": count}


def _notes_so_far(board: Scoreboard) -> list[str]:
    rules = board.rules
    items = scoring.items_open_to(board, *range(rules.sides))
    races = [item for item in items if isinstance(item, Majority)]
    notes = [*_exceptions(board), *map(_race_note, races)]
    sweeps = rules.in_force.sweeps
    if sweeps and sweeps in items and not sweeps_are_stopped(board):
        facts = {"sweep": sweep_name(rules), "points": count_of_points(sweeps.points)}
        notes.append(_("A %(sweep)s is a capture that clears the table, worth %(points)s.") % facts)
        if sweeps.cancel:
            notes.append(_("Sweeps cancel, so they are scored when the round ends."))
    if 1 < rules.target <= max(map(add, board.scores, scoring.sure_points(board))):
        notes.append(_("The match is decided when the round ends."))
    if out := scoring.scoring_cards(board) & rules.in_force.prize_cards & ~union(board.piles):
        named = " ".join(map(words.label, each(out)))
        notes.append(_("Prize cards not yet captured: %(cards)s") % {"cards": named})
    return notes


def _exceptions(board: Scoreboard) -> Iterator[str]:
    """Why this round doesn't score as the first one did."""
    yield from carried_in_words(board)
    if (sweeps := board.rules.in_force.sweeps) and sweeps_are_stopped(board):
        sentence = _("A side began this round with %(score)d or more, so there is no %(sweep)s.")
        yield sentence % {"score": sweeps.stop_at, "sweep": sweep_name(board.rules)}
    needs = {score: need_in_words(board, side) for side, score in enumerate(board.scores)}
    for score, need in sorted(needs.items()):
        if need:
            sentence = _("A side that begins a round on %(score)d scores only for %(item)s.")
            yield sentence % {"score": score, "item": need}


def _race_note(race: Majority) -> str:
    # Translators: the item is a row of the score sheet, such as "Most cards".
    return _("%(item)s scores %(points)s. Taking %(count)d of the %(all)d is enough.") % {
        "item": _(race.label),
        "points": count_of_points(race.points),
        "count": race.to_clinch,
        "all": race.cards.bit_count(),
    }


def _notes(replay: Replay, score: RoundScore, names: Sequence[str]) -> list[str]:
    state, left = replay.state, replay.leftovers
    if any(state.hands):
        return [_("The match was counted out, so only the sure points are scored.")]
    notes, sweeps = list(_exceptions(state)), state.rules.in_force.sweeps
    if sweeps and sweeps.cancel and min(scoring.winnings_of(state, None, is_final=True).sweeps):
        notes.append(_("Sweeps cancel, so each side scores only those beyond the fewest."))
    if state.last_capturer is None:
        notes.append(_("Nobody captured, so the table goes to nobody."))
    else:
        notes += [_leftovers_note(names[state.last_capturer], left)] if left else []
        notes += _ties(state, score)
    if score.winner is None and max(score.totals) >= state.rules.target:
        notes.append(_("The lead is tied, so the match goes on."))
    return notes


def _ties(board: Scoreboard, score: RoundScore) -> Iterator[str]:
    for item in scoring.items_of(board):
        if isinstance(item, Majority) and item.leader(score.piles) is None:
            facts = {"item": _(item.label), "points": count_of_points(item.points)}
            if item.carries and score.winner is None:
                yield _("%(item)s is tied, so the next round adds %(points)s to it.") % facts
            else:
                yield _("%(item)s is tied, so nobody scores it.") % facts


def _leftovers_note(name: str, left: Cards) -> str:
    count = left.bit_count()
    cards = labels(left) if count <= _MOST_NAMED else count_of_cards(count)
    if isinstance(name, You):
        return _("You captured last, and so took %(cards)s.") % {"cards": cards}
    facts = {"name": marked(name), "cards": cards}
    return _("%(name)s captured last, and so took %(cards)s.") % facts
