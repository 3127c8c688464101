"""An exercise: a position outside any match, in which the visitor looks for the right move."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from game.engine import Move
from game.engine.selections import NOTHING, Selection
from game.pages.table.forms import MoveForm
from game.pages.table.presenters.board import Board
from game.pages.table.presenters.preview import Actions, Preview, preview_of, with_lone_card
from game.web.forms import first_error
from game.web.visitors import Request
from game.wording import narration


@dataclass(frozen=True)
class Feedback:
    """What an exercise shows, at the start or after a try."""

    board: Board
    preview: Preview
    heading: str
    remarks: list[str]
    suggestion: Move | None = None
    is_refusal: bool = False
    is_solved: bool = False
    is_played: bool = False
    """The board is as the move left it, so the browser acts the move out."""
    is_waiting: bool = False
    """It is the computer's turn."""
    is_graded: bool = False
    """The heading and the remarks are about the move that was just played."""

    @property
    def phase(self) -> str:
        return "waiting" if self.is_solved or self.is_waiting else "your-turn"

    @property
    def actions(self) -> Actions:
        has_builds = self.board.view.rules.in_force.has_builds
        return Actions(self.preview, self.suggestion, not self.is_waiting, has_builds)

    @property
    def announcement(self) -> str:
        played = [str(line) for line in self.board.recent if self.is_played]
        coaching = (
            []
            if self.is_refusal or self.suggestion or (played and not self.is_graded)
            else [f"{self.heading}.", *self.remarks]
        )
        return narration.spoken(" ".join([*coaching, *played, self.preview.message]))


class Exercise(ABC):
    """A kind of exercise says what it asks, and how it answers a legal move."""

    page_template: str
    partial_template: str
    """It extends `learn/_exercise.html`."""

    @property
    @abstractmethod
    def url(self) -> str:
        """Where the exercise starts, and where its moves are sent."""

    @property
    @abstractmethod
    def task(self) -> tuple[str, list[str]]:
        """The heading and the sentences that say what to do."""

    @property
    def ply(self) -> int:
        """How many moves led to the position. At 0 the browser deals its cards out."""
        return 0

    @property
    def round_number(self) -> int | None:
        """Set for a position from a match, whose table then shows the round and the stock."""
        return None

    @abstractmethod
    def board(self, selection: Selection = NOTHING) -> Board: ...

    @abstractmethod
    def judge(self, move: Move) -> Feedback: ...

    def pose(self, selection: Selection = NOTHING, refusal: str = "") -> Feedback:
        is_untouched = selection == NOTHING
        selection = with_lone_card(self.board().view, selection)
        board = self.board(selection)
        preview = preview_of(board.view, selection)
        if preview.trail and is_untouched:
            # A lone card is chosen for the visitor, which is no advice to trail it.
            preview = preview._replace(message=_("Choose table cards, or trail."), tone="plain")
        if refusal:
            preview = preview._replace(message=refusal, tone="warning")
        return Feedback(board, preview, *self.task, is_refusal=bool(refusal))


def feedback_on(request: Request, exercise: Exercise) -> Feedback:
    """The answer to the move that was posted or, if none was, the exercise as it starts."""
    if request.method != "POST":
        return exercise.pose()
    form = MoveForm(request.POST, view=exercise.board().view)
    if not form.is_valid():
        return exercise.pose(form.selection, first_error(form))
    return exercise.judge(form.move)


def render_exercise(request: Request, exercise: Exercise, feedback: Feedback) -> HttpResponse:
    template = exercise.partial_template if request.htmx else exercise.page_template
    status = HTTPStatus.UNPROCESSABLE_ENTITY if feedback.is_refusal else HTTPStatus.OK
    response = render(
        request, template, {"exercise": exercise, "feedback": feedback}, status=status
    )
    response["Vary"] = "HX-Request"
    return response
