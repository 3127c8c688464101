"""Trying a choice again: the table as it was, and the answer to each try."""

from dataclasses import dataclass
from typing import Self

from game.engine import Move
from game.engine.selections import NOTHING, Selection
from game.mina import explain
from game.presenters import narration
from game.presenters.board import Board
from game.presenters.preview import Preview, preview_of
from game.presenters.reviews.choices import Choice


@dataclass(frozen=True)
class Retry:
    board: Board
    preview: Preview
    heading: str
    remarks: list[str]
    is_solved: bool = False

    @property
    def announcement(self) -> str:
        return narration.spoken(" ".join([f"{self.heading}.", *self.remarks, self.preview.message]))

    @classmethod
    def opening(cls, choice: Choice, selection: Selection = NOTHING, refusal: str = "") -> Self:
        board = Board(choice.moment.view, choice.names, selection)
        preview = preview_of(board.view, selection)
        if refusal:
            preview = preview._replace(message=refusal, tone="warning")
        return cls(board, preview, "Find a better move", [f"{choice.played} {choice.price}"])

    @classmethod
    def after(cls, choice: Choice, move: Move) -> Self:
        """Any move that the review would not have called a fault is accepted."""
        attempt, view, best = choice.instead(move), choice.moment.view, choice.grade.best
        if attempt.verdict.is_fault:
            return cls(
                board=Board(view, choice.names),
                preview=Preview("Try another move.", "hint"),
                heading="That is what you played" if move == choice.moment.move else "Not quite",
                remarks=[attempt.criticism],
            )

        heading, remarks = "That’s the expert’s move", [explain(view, move)]
        if move != best:
            heading = "That works"
            remarks.append(f"The expert {choice.deed_of(best)}, which is about as good.")
        return cls(
            attempt.board, Preview(attempt.played, "ready"), heading, remarks, is_solved=True
        )

    @classmethod
    def revealed(cls, choice: Choice) -> Self:
        best = choice.grade.best
        return cls(
            board=choice.board_with(best),
            preview=Preview(f"The expert {choice.deed_of(best)}.", "hint"),
            heading="The better move",
            remarks=[explain(choice.moment.view, best), choice.criticism],
            is_solved=True,
        )
