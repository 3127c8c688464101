"""Trying a choice again: the table as it was, and the answer to each try."""

from dataclasses import dataclass

from game.engine import Move
from game.engine.selections import NOTHING, Selection
from game.mina import explain
from game.mina.review import regrade
from game.presenters import narration
from game.presenters.board import Board
from game.presenters.preview import Preview, preview_of
from game.presenters.reviews.choices import Choice, points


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
    def opening(cls, choice: Choice, selection: Selection = NOTHING, refusal: str = "") -> "Retry":
        board = Board(choice.moment.view, choice.names, selection)
        preview = preview_of(board.view, selection)
        if refusal:
            preview = preview._replace(message=refusal, tone="warning")
        return cls(board, preview, "Find a better move", [f"{choice.played} {choice.price}"])

    @classmethod
    def after(cls, choice: Choice, move: Move) -> "Retry":
        """Any move that the review would not have called a fault is accepted."""
        moment, best = choice.moment, choice.grade.best
        attempt = Choice(
            moment._replace(move=move), regrade(moment, choice.grade, move), choice.names
        )
        if attempt.verdict.is_fault:
            board = Board(moment.view, choice.names)
            heading = "That is what you played" if move == moment.move else "Not quite"
            remarks = [f"{attempt.played} {attempt.price}", attempt.drawback]
            return cls(board, Preview("Try another move.", "hint"), heading, remarks)

        remarks = [explain(moment.view, move)]
        if move != best:
            remarks.append(f"The expert {choice.deed_of(best)}, which is about as good.")
        heading = "That’s the expert’s move" if move == best else "That works"
        return cls(attempt.board, Preview(attempt.played, "ready"), heading, remarks, True)

    @classmethod
    def revealed(cls, choice: Choice) -> "Retry":
        best, grade = choice.grade.best, choice.grade
        loss = "changes how the match ends" if grade.is_decisive else f"costs {points(grade.cost)}"
        return cls(
            board=choice.board_with(best),
            preview=Preview(f"The expert {choice.deed_of(best)}.", "hint"),
            heading="The better move",
            remarks=[
                explain(choice.moment.view, best),
                f"You {choice.deed_of(choice.moment.move)}, which {loss}. {choice.drawback}",
            ],
            is_solved=True,
        )
