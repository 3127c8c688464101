"""A finished match at any move."""

from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext as _

from game.engine import words
from game.engine.cards import each
from game.match_state import MatchState, totals_of
from game.models import MOVES_A_ROUND, Seat
from game.pages.table.presenters.board import Board
from game.pages.table.presenters.results import verdict_of
from game.pages.table.presenters.seats import Plate, plates_of
from game.pages.table.presenters.sheets import Sheet, sheet_of
from game.wording.text import marked, names_of


class ReplayPosition(NamedTuple):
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
    step: ReplayPosition
    steps: list[ReplayPosition]
    round_number: int
    board: Board
    plates: list[Plate]
    caption: str

    @property
    def previous(self) -> ReplayPosition:
        return self.steps[max(self.steps.index(self.step) - 1, 0)]

    @property
    def next(self) -> ReplayPosition:
        return self.steps[min(self.steps.index(self.step) + 1, len(self.steps) - 1)]

    @property
    def last(self) -> ReplayPosition:
        return self.steps[-1]

    @property
    def is_ending(self) -> bool:
        """Whether the caption tells how a round or the match ended."""
        return self.step == self.last or self.board.view.is_over


def steps_of(state: MatchState) -> list[ReplayPosition]:
    if not state.rounds:
        return []
    moves = [ReplayPosition(state.match.id, ply) for ply in range(state.ply + 1)]
    deals = [
        ReplayPosition(state.match.id, round_.plies.start, True) for round_ in state.rounds[1:]
    ]
    return sorted(moves + deals)


def table_at(
    state: MatchState, step: ReplayPosition, viewer: Seat | None, *, hands_open: bool
) -> ReplayTable:
    """An onlooker sits behind the first seat."""
    round_, steps = state.rounds[step.round_index], steps_of(state)
    replay = state.replay_before(round_, step.ply)

    number = viewer.number if viewer else None
    view, names = replay.view(number or 0), names_of(state.seats, number)
    rounds_over = state.rounds[: round_.number - 1 + view.is_over]
    plates = plates_of(view, state.seats, names, totals_of(rounds_over, view.rules.sides))
    if hands_open:
        hands = [" ".join(map(words.label, each(hand))) for hand in replay.state.hands]
        plates = [plate._replace(open_hand=hands[plate.number]) for plate in plates]

    if step == steps[-1]:
        caption = f"{verdict_of(state, number)}."
        if view.is_over and any(view.hand_sizes):
            caption += " " + _("The match was counted out.")
    elif view.is_over:
        caption = sheet_of(replay, round_.number, names, view.seat).summary
    elif view.turn == number:
        caption = _("You to play.")
    else:
        caption = _("%(name)s to play.") % {"name": marked(names[view.turn])}
    board = Board(view, names, stand_in_turns=state.stand_in_turns(round_))
    return ReplayTable(step, steps, round_.number, board, plates, caption)


def sheets_of(state: MatchState, viewer: Seat | None) -> list[Sheet]:
    number = viewer.number if viewer else None
    names = names_of(state.seats, number)
    return [
        sheet_of(state.replay_of(round_), round_.number, names, number or 0)
        for round_ in state.rounds
        if round_.points
    ]
