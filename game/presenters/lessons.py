"""One step of a lesson, before and after a try."""

from dataclasses import dataclass
from typing import Any

from game.engine import Move, Replay
from game.engine.selections import NOTHING, Selection
from game.lessons import BASICS, Lesson, Step, lessons
from game.presenters import narration
from game.presenters.board import Board
from game.presenters.preview import Preview, preview_of
from game.presenters.seats import YOU

_NAMES = (YOU, "Mina")


@dataclass(frozen=True)
class Scene:
    lesson: Lesson
    number: int
    """Of the step, from 1."""

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number - 1]

    @property
    def is_last(self) -> bool:
        return self.number == len(self.lesson.steps)

    @property
    def next_lesson(self) -> Lesson | None:
        return next(iter(list(lessons().values())[self.lesson.number :]), None)

    @property
    def leads_to_a_match(self) -> bool:
        return self.is_last and self.lesson.number in (BASICS, len(lessons()))

    def posed(self) -> dict[str, Any]:
        board = self._board(NOTHING)
        return _table(board, preview_of(board.view, NOTHING), self.step.task)

    def shown(self) -> dict[str, Any]:
        solution = self.step.solutions[0]
        board = self._board(Selection(solution.card, solution.taken))
        preview = preview_of(board.view, board.selection)
        return _table(board, preview, preview.message) | {"suggestion": solution}

    def missed(self, selection: Selection, reason: str) -> dict[str, Any]:
        board = self._board(selection)
        preview = preview_of(board.view, selection)._replace(message=reason, tone="warning")
        return _table(board, preview, reason)

    def solved(self, move: Move) -> dict[str, Any]:
        board = Board(Replay(self.step.state).play(move).view(0), _NAMES)
        preview = Preview(self.step.praise, "hint")
        said = f"{board.recent[-1]} {self.step.praise}"
        return _table(board, preview, said) | {"is_solved": True, "ply": 1}

    def _board(self, selection: Selection) -> Board:
        # Help fades: only a lesson's first step points at the cards.
        pointed = self.step.solutions[0].cards if self.number == 1 else 0
        return Board(Replay(self.step.state).view(), _NAMES, selection, pointed)


def _table(board: Board, preview: Preview, said: str) -> dict[str, Any]:
    return {"board": board, "preview": preview, "announcement": narration.spoken(said)}
