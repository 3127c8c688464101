"""Trying one of a review's faults again, as an exercise."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.engine import Move
from game.engine.selections import NOTHING, Selection
from game.mina import explain
from game.models import Match
from game.pages.learn.exercise import Exercise, Feedback
from game.pages.review.presenters.choices import Choice
from game.pages.table.presenters.board import Board
from game.pages.table.presenters.preview import Preview
from game.wording.sentences import advice_text


@dataclass(frozen=True)
class Retry(Exercise):
    match: Match
    choice: Choice
    next_ply: int | None
    """Of the next fault to try."""

    page_template = "review/retry.html"
    partial_template = "review/_retry.html"

    @property
    def url(self) -> str:
        return reverse("review-retry", args=[self.match.id, self.choice.ply])

    @property
    def ply(self) -> int:
        return self.choice.ply

    @property
    def round_number(self) -> int:
        return self.choice.round_number

    @property
    def task(self) -> tuple[str, list[str]]:
        return _("Find a better move"), [f"{self.choice.played} {self.choice.price}"]

    def board(self, selection: Selection = NOTHING) -> Board:
        return Board(self.choice.moment.view, self.choice.names, selection)

    def judge(self, move: Move) -> Feedback:
        """Any move that the review would not have called a fault is accepted."""
        choice, attempt = self.choice, self.choice.instead(move)
        if attempt.verdict.is_fault:
            heading = _("That is what you played") if move == choice.moment.move else _("Not quite")
            again = Preview(_("Try another move."), "hint")
            return Feedback(self.board(), again, heading, [attempt.criticism])

        heading = _("That’s the expert’s move")
        remarks = [advice_text(explain(choice.moment.view, move))]
        if move != choice.grade.best:
            heading = _("That works")
            # Translators: %(deed)s is a line of the log, such as "The expert trailed 5♥".
            remarks.append(_("%(deed)s, which is about as good.") % {"deed": self._experts_move})
        played = Preview(attempt.played, "ready")
        return Feedback(attempt.board, played, heading, remarks, is_solved=True)

    def reveal(self) -> Feedback:
        choice, best = self.choice, self.choice.grade.best
        return Feedback(
            board=choice.board_with(best),
            preview=Preview(f"{self._experts_move}.", "hint"),
            heading=_("The better move"),
            remarks=[advice_text(explain(choice.moment.view, best)), choice.criticism],
            is_solved=True,
        )

    @property
    def _experts_move(self) -> str:
        expert = pgettext("who made a move", "The expert")
        return self.choice.told_as(expert, self.choice.grade.best)
