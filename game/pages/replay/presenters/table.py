"""A finished match at any move."""

from dataclasses import dataclass

from game.engine import Replay, words
from game.engine.cards import each
from game.models import MOVES_A_ROUND, Seat
from game.pages.table.presenters.board import Board
from game.pages.table.presenters.results import verdict_of
from game.pages.table.presenters.seats import Plate, names_of, plates_of
from game.pages.table.presenters.sheets import Sheet, sheet_of
from game.sittings import Sitting, totals_of


@dataclass(frozen=True)
class ReplayTable:
    ply: int
    last_ply: int
    round_number: int
    board: Board
    plates: list[Plate]
    caption: str

    @property
    def previous(self) -> int:
        return max(self.ply - 1, 0)

    @property
    def next(self) -> int:
        return min(self.ply + 1, self.last_ply)


def table_at(sitting: Sitting, ply: int, viewer: Seat | None, *, hands_open: bool) -> ReplayTable:
    """The table after `ply` moves. An onlooker sits behind the first seat."""
    round_ = sitting.rounds[min(ply // MOVES_A_ROUND, len(sitting.rounds) - 1)]
    replay = Replay(sitting.opening_of(round_))
    for turn in sitting.replay_of(round_).turns[: ply - round_.plies.start]:
        replay = replay.advance(turn.move)

    number = viewer.number if viewer else None
    view, names = replay.view(number or 0), names_of(sitting.seats, number)
    rounds_over = sitting.rounds[: round_.number - 1 + view.is_over]
    plates = plates_of(view, sitting.seats, names, totals_of(rounds_over, view.rules.sides))
    if hands_open:
        hands = [" ".join(map(words.label, each(hand))) for hand in replay.state.hands]
        plates = [plate._replace(open_hand=hands[plate.number]) for plate in plates]

    if ply == sitting.ply:
        caption = f"{verdict_of(sitting, number)}."
    elif rounds_over and not replay.turns:
        ended = sheet_of(sitting.replay_of(rounds_over[-1]), round_.number - 1, names, view.seat)
        caption = f"Round {ended.number} is over. {ended.summary}"
    else:
        caption = f"{names[view.turn]} to play."
    return ReplayTable(ply, sitting.ply, round_.number, Board(view, names), plates, caption)


def sheets_of(sitting: Sitting, viewer: Seat | None) -> list[Sheet]:
    number = viewer.number if viewer else None
    names = names_of(sitting.seats, number)
    return [
        sheet_of(sitting.replay_of(round_), round_.number, names, number or 0)
        for round_ in sitting.rounds
        if round_.points
    ]
