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
from game.models import Mistake
from game.pages.learn.exercise import Exercise, Feedback
from game.pages.learn.memory import Memory, memory_of
from game.pages.review.presenters.choices import Choice
from game.pages.review.presenters.report import Report
from game.pages.table.presenters.board import Board
from game.pages.table.presenters.preview import Preview, preview_of_moves
from game.players import Player
from game.services.learning.puzzles import answer_mistake
from game.wording.sentences import advice_text


@dataclass(frozen=True)
class MistakeExercise(Exercise):
    """Unlike an analysis, it doesn't say what was played, and its first answer counts."""

    mistake: Mistake
    player: Player

    page_template = "review/mistake.html"
    partial_template = "review/_mistake.html"

    @cached_property
    def state(self) -> MatchState:
        return MatchState.load(self.mistake.review.seat.match_id)

    @cached_property
    def choice(self) -> Choice:
        review = self.mistake.review
        return Report(self.state, review.seat, review).choice_at(self.ply)

    @property
    def url(self) -> str:
        return reverse("puzzle-mistake", args=[self.mistake.id])

    @property
    def ply(self) -> int:
        return self.mistake.ply

    @property
    def round_number(self) -> int:
        return self.choice.round_number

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
        return Board(self.choice.moment.view, self.choice.names, selection)

    def judge(self, move: Move) -> Feedback:
        """Any move that the review would not have called a fault is right."""
        tried = self.choice.instead(move)
        answer_mistake(mistake=self.mistake, is_right=not tried.verdict.is_fault)
        if not tried.verdict.is_fault:
            return self._showing(move, tried.verdict_name)
        is_repeated = move == self.choice.moment.move
        heading = _("That is what you played") if is_repeated else tried.verdict_name
        again = Preview(_("Try another move."), "hint")
        return Feedback(self.board(), again, heading, [f"{tried.price} {tried.drawback}"])

    def reveal(self) -> Feedback:
        answer_mistake(mistake=self.mistake, is_right=False)
        return self._showing(self.choice.grade.best, _("The better move"))

    def _showing(self, move: Move, heading: str) -> Feedback:
        view, board = self.choice.moment.view, self.board(Selection.of(move))
        preview = preview_of_moves(view, [move])
        if preview.trail:
            preview = Preview(_("Trail %(card)s.") % {"card": preview.trail}, "ready")
        reason = advice_text(explain(view, move))
        return Feedback(board, preview, heading, [reason], is_solved=True)
