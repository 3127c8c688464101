"""One graded choice, in words and on the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from game.engine import Move, Turn
from game.engine.selections import Selection
from game.mina.review import Grade, Moment, Verdict, drawback, regrade
from game.models import MOVES_A_ROUND
from game.pages.table.presenters import narration
from game.pages.table.presenters.board import Board
from game.web.numbers import signed


@dataclass
class Choice:
    moment: Moment
    grade: Grade
    names: Sequence[str]
    by_stand_in: bool = False

    @property
    def ply(self) -> int:
        return self.moment.ply

    @property
    def move_number(self) -> int:
        """Counted from 1 through the whole match, as the replay does."""
        return self.ply + 1

    @property
    def round_number(self) -> int:
        return self.ply // MOVES_A_ROUND + 1

    @property
    def place(self) -> str:
        return f"Round {self.round_number}, move {self.move_number}"

    @cached_property
    def verdict(self) -> Verdict:
        return self.grade.verdict(self.moment.view.rules)

    @property
    def played(self) -> str:
        deed = self.deed_of(self.moment.move)
        if self.by_stand_in:
            return _("In your place, the computer %(deed)s.") % {"deed": deed}
        return f"You {deed}."

    @property
    def price(self) -> str:
        if self.grade.is_decisive:
            return "With best play, that changes how the match ends."
        return f"That costs about {points(self.grade.cost)}."

    @property
    def drawback(self) -> str:
        if self.grade.is_decisive and not self.grade.cost:
            return "It is no worse for the round, but here the match score matters more."
        return drawback(self.moment.view, self.moment.move, self.grade.best)

    @property
    def criticism(self) -> str:
        return f"{self.played} {self.price} {self.drawback}"

    @property
    def loss(self) -> str:
        """The price, short enough for a column."""
        if self.grade.is_decisive:
            return "match"
        return "" if self.verdict is Verdict.BEST else signed(-self.grade.cost, 1)

    @cached_property
    def board(self) -> Board:
        return self.board_with(self.moment.move)

    def instead(self, move: Move) -> "Choice":
        """This choice, had it been another move."""
        grade = regrade(self.moment, self.grade, move)
        return Choice(self.moment._replace(move=move), grade, self.names)

    def board_with(self, move: Move) -> Board:
        return Board(self.moment.view, self.names, Selection.of(move))

    def deed_of(self, move: Move) -> str:
        view = self.moment.view
        turn = Turn(view.seat, move, view.loose, view.builds, ends_deal=False)
        return narration.line_of(turn, self.names, view.rules).deed


def points(amount: float) -> str:
    number = f"{round(abs(amount), 1):g}"
    return f"{number} point{'s' * (number != '1')}"
