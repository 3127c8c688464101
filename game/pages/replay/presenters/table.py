"""A finished match at any move."""

from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext as _

from game.engine import Replay, words
from game.engine.cards import each
from game.models import MOVES_A_ROUND, Seat
from game.pages.table.presenters.board import Board
from game.pages.table.presenters.results import verdict_of
from game.pages.table.presenters.seats import Plate, names_of, plates_of
from game.pages.table.presenters.sheets import Sheet, sheet_of
from game.pages.table.wording import marked
from game.sittings import Sitting, totals_of


class Step(NamedTuple):
    """The table after `ply` moves. Between rounds there are two: the last move, and the deal."""

    match_id: UUID
    ply: int
    is_deal: bool = False

    @property
    def url(self) -> str:
        return reverse("replay-deal" if self.is_deal else "replay", args=[self.match_id, self.ply])

    @property
    def round_index(self) -> int:
        return max(self.ply - 1 + self.is_deal, 0) // MOVES_A_ROUND


@dataclass(frozen=True)
class ReplayTable:
    step: Step
    steps: list[Step]
    round_number: int
    board: Board
    plates: list[Plate]
    caption: str

    @property
    def previous(self) -> Step:
        return self.steps[max(self.steps.index(self.step) - 1, 0)]

    @property
    def next(self) -> Step:
        return self.steps[min(self.steps.index(self.step) + 1, len(self.steps) - 1)]

    @property
    def last(self) -> Step:
        return self.steps[-1]

    @property
    def is_ending(self) -> bool:
        """Whether the caption tells how a round or the match ended."""
        return self.step == self.last or self.board.view.is_over


def steps_of(sitting: Sitting) -> list[Step]:
    if not sitting.rounds:
        return []
    moves = [Step(sitting.match.id, ply) for ply in range(sitting.ply + 1)]
    deals = [Step(sitting.match.id, round_.plies.start, True) for round_ in sitting.rounds[1:]]
    return sorted(moves + deals)


def table_at(sitting: Sitting, step: Step, viewer: Seat | None, *, hands_open: bool) -> ReplayTable:
    """An onlooker sits behind the first seat."""
    round_, steps = sitting.rounds[step.round_index], steps_of(sitting)
    replay = Replay(sitting.opening_of(round_))
    for turn in sitting.replay_of(round_).turns[: step.ply - round_.plies.start]:
        replay = replay.advance(turn.move)

    number = viewer.number if viewer else None
    view, names = replay.view(number or 0), names_of(sitting.seats, number)
    rounds_over = sitting.rounds[: round_.number - 1 + view.is_over]
    plates = plates_of(view, sitting.seats, names, totals_of(rounds_over, view.rules.sides))
    if hands_open:
        hands = [" ".join(map(words.label, each(hand))) for hand in replay.state.hands]
        plates = [plate._replace(open_hand=hands[plate.number]) for plate in plates]

    if step == steps[-1]:
        caption = f"{verdict_of(sitting, number)}."
        if view.is_over and any(view.hand_sizes):
            caption += " " + _("The match was counted out.")
    elif view.is_over:
        caption = sheet_of(replay, round_.number, names, view.seat).summary
    elif view.turn == number:
        caption = _("You to play.")
    else:
        caption = _("%(name)s to play.") % {"name": marked(names[view.turn])}
    board = Board(view, names, stand_in_turns=sitting.stand_in_turns(round_))
    return ReplayTable(step, steps, round_.number, board, plates, caption)


def sheets_of(sitting: Sitting, viewer: Seat | None) -> list[Sheet]:
    number = viewer.number if viewer else None
    names = names_of(sitting.seats, number)
    return [
        sheet_of(sitting.replay_of(round_), round_.number, names, number or 0)
        for round_ in sitting.rounds
        if round_.points
    ]
