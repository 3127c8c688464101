"""A mistake from a player's own review, as a puzzle of one move."""

from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from game.engine import Move
from game.engine.selections import NOTHING, Selection
from game.match_state import MatchState
from game.mina import explain
from game.mina.advice.review import Grade, Moment, drawback, regrade
from game.models import MOVES_A_ROUND, Mistake
from game.pages.learn.exercise import Exercise, Feedback
from game.pages.learn.memory import Memory, memory_of
from game.pages.table.presenters.board import Board
from game.pages.table.presenters.preview import Preview, preview_of_moves
from game.players import Player
from game.services.learning.puzzles import answer_mistake
from game.wording.sentences import advice_text
from game.wording.text import names_of


@dataclass(frozen=True)
class MistakeExercise(Exercise):
    """Unlike an analysis, it doesn't say what was played, and its first answer counts."""

    mistake: Mistake
    player: Player

    page_template = "learn/puzzles/mistake.html"
    partial_template = "learn/puzzles/_mistake.html"

    @cached_property
    def state(self) -> MatchState:
        return MatchState.load(self.mistake.review.seat.match_id)

    @cached_property
    def moment(self) -> Moment:
        return self.state.moment_at(self.ply)

    @cached_property
    def grade(self) -> Grade:
        return self.mistake.review.grades(ply=self.ply)[0]

    @property
    def url(self) -> str:
        return reverse("puzzle-mistake", args=[self.mistake.id])

    @property
    def ply(self) -> int:
        return self.mistake.ply

    @property
    def round_number(self) -> int:
        return self.ply // MOVES_A_ROUND + 1

    @property
    def task(self) -> tuple[str, list[str]]:
        return _("Find the best move"), [_("You slipped here in a match.")]

    @property
    def memory(self) -> Memory:
        return memory_of(self.board())

    @property
    def next_mistake(self) -> Mistake | None:
        due = Mistake.objects.of(self.player).due(timezone.localdate())
        return due.exclude(id=self.mistake.id).first()

    def board(self, selection: Selection = NOTHING) -> Board:
        view = self.moment.view
        return Board(view, names_of(self.state.seats, view.seat), selection)

    def judge(self, move: Move) -> Feedback:
        """Any move that the review would not have called a fault is right."""
        view, best = self.moment.view, self.grade.best
        grade = regrade(self.moment, self.grade, move)
        is_right = not grade.verdict(view.rules).is_fault
        answer_mistake(mistake=self.mistake, is_right=is_right)
        if is_right:
            return self._showing(move, _("That’s the move") if move == best else _("That works"))
        heading = _("That is what you played") if move == self.moment.move else _("Not quite")
        if grade.is_decisive:
            reason = _("With best play, that changes how the match ends.")
        else:
            reason = advice_text(drawback(view, move, best))
        return Feedback(self.board(), Preview(_("Try another move."), "hint"), heading, [reason])

    def reveal(self) -> Feedback:
        answer_mistake(mistake=self.mistake, is_right=False)
        return self._showing(self.grade.best, _("The better move"))

    def _showing(self, move: Move, heading: str) -> Feedback:
        view, board = self.moment.view, self.board(Selection.of(move))
        preview = preview_of_moves(view, [move])
        if preview.trail:
            preview = Preview(_("Trail %(card)s.") % {"card": preview.trail}, "ready")
        reason = advice_text(explain(view, move))
        return Feedback(board, preview, heading, [reason], is_solved=True)
