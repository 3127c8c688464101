"""A match as one of its players sees it."""

from dataclasses import dataclass
from enum import StrEnum

from game.engine import Move, words
from game.engine.selections import NOTHING, Selection
from game.mina import Hint
from game.models import Match, Result, Seat, Status
from game.presenters import narration
from game.presenters.board import Board
from game.presenters.preview import Preview, preview_of
from game.presenters.seats import Plate, names_of, plates_of, side_names
from game.presenters.sheets import Sheet, sheet_of
from game.sittings import Sitting, totals_of


class Phase(StrEnum):
    YOUR_TURN = "your-turn"
    WAITING = "waiting"
    ROUND_OVER = "round-over"
    MATCH_OVER = "match-over"


_TITLES = {
    Phase.YOUR_TURN: "Your turn",
    Phase.WAITING: "Waiting",
    Phase.ROUND_OVER: "Round over",
    Phase.MATCH_OVER: "Match over",
}


@dataclass(frozen=True)
class Remark:
    """The answer to a hint or a refused move, with the selection that goes with it."""

    selection: Selection
    message: str
    suggestion: Move | None = None

    @property
    def spoken(self) -> str:
        move = self.suggestion
        selected = f"Hint: {move.kind}, with {words.labels(move.cards)}. " if move else ""
        return narration.spoken(selected + self.message)


@dataclass(frozen=True)
class Table:
    match: Match
    seat: Seat
    ply: int
    round_number: int
    phase: Phase
    computer_to_move: bool
    board: Board
    plates: list[Plate]
    preview: Preview
    remark: Remark | None
    sheet: Sheet | None
    verdict: str

    @property
    def is_in_play(self) -> bool:
        return self.phase in (Phase.YOUR_TURN, Phase.WAITING)

    @property
    def title(self) -> str:
        return _TITLES[self.phase]

    @property
    def announcement(self) -> str:
        if self.remark:
            return self.remark.spoken
        parts = [self.board.news]
        if self.sheet:
            parts.append(f"Round {self.sheet.number} is over. {self.sheet.summary}")
        if self.verdict:
            parts.append(f"{self.verdict}.")
        if self.phase is Phase.YOUR_TURN:
            parts.append("Your turn.")
        return " ".join(parts)


def table_for(sitting: Sitting, seat: Seat, remark: Remark | None = None) -> Table:
    match, replay, mover = sitting.match, sitting.replay, sitting.mover
    view, names = replay.view(seat.number), names_of(sitting.seats, seat.number)
    number = len(sitting.rounds)
    board = Board(view, names, remark.selection if remark else NOTHING)
    return Table(
        match=match,
        seat=seat,
        ply=sitting.ply,
        round_number=number,
        phase=_phase(sitting, seat),
        computer_to_move=bool(mover and mover.level),
        board=board,
        plates=plates_of(view, sitting.seats, names, totals_of(sitting.rounds, match.rules.sides)),
        preview=_preview(board, remark) if mover == seat else _waiting_for(mover),
        remark=remark,
        sheet=sheet_of(replay, number, names, seat.number) if view.is_over else None,
        verdict=_verdict(sitting, seat, names),
    )


def hint_remark(hint: Hint) -> Remark:
    return Remark(Selection(hint.move.card, hint.move.taken), hint.reason, suggestion=hint.move)


def _phase(sitting: Sitting, seat: Seat) -> Phase:
    if sitting.match.is_over:
        return Phase.MATCH_OVER
    if sitting.mover is None:
        return Phase.ROUND_OVER
    return Phase.YOUR_TURN if sitting.mover == seat else Phase.WAITING


def _preview(board: Board, remark: Remark | None) -> Preview:
    preview = preview_of(board.view, board.selection)
    if remark is None:
        return preview
    return preview._replace(message=remark.message, tone="hint" if remark.suggestion else "warning")


def _waiting_for(mover: Seat | None) -> Preview:
    if mover is None:
        return Preview("")
    return Preview(f"{mover} is thinking…" if mover.level else f"Waiting for {mover}…")


def _verdict(sitting: Sitting, seat: Seat, names: list[str]) -> str:
    match = sitting.match
    if match.status == Status.ABANDONED:
        return "This match was abandoned"
    if match.winner is None:
        return ""
    is_plural = match.rules.partners or sitting.seats[seat.number].result == Result.WON
    return f"{side_names(match.rules, names)[match.winner]} {'win' if is_plural else 'wins'}"
