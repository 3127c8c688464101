"""One graded choice, in words and on the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from game.engine import Move
from game.engine.selections import Selection
from game.mina.advice.review import Grade, Moment, Verdict, drawback, regrade
from game.models import MOVES_A_ROUND
from game.pages.table.presenters.board import Board
from game.web.numbers import signed
from game.wording.cards import count_of_points
from game.wording.moves import told
from game.wording.sentences import advice_text
from game.wording.text import You, unmarked

VERDICT_NAMES = {
    Verdict.BEST: pgettext_lazy("a move's grade", "Best"),
    Verdict.GOOD: pgettext_lazy("a move's grade", "Good"),
    Verdict.INACCURACY: pgettext_lazy("a move's grade", "Inaccuracy"),
    Verdict.MISTAKE: pgettext_lazy("a move's grade", "Mistake"),
    Verdict.BLUNDER: pgettext_lazy("a move's grade", "Blunder"),
}
# An analysis asks again with each reply to the move.
_regrade = lru_cache(64)(regrade)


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
        return place_of(self.ply)

    @cached_property
    def verdict(self) -> Verdict:
        return self.grade.verdict(self.moment.view.rules)

    @property
    def verdict_name(self) -> str:
        return str(VERDICT_NAMES[self.verdict])

    @property
    def played(self) -> str:
        if self.by_stand_in:
            told = self._told_as(pgettext("who made a move", "the computer"))
            # Translators: %(deed)s is a line of the log, such as "the computer trailed 5♥".
            return _("In your place, %(deed)s.") % {"deed": told}
        return f"{self._told_as(self.names[self.moment.view.seat])}."

    @property
    def price(self) -> str:
        if self.grade.is_decisive:
            return _("With best play, that changes how the match ends.")
        return _("That costs about %(points)s.") % {"points": points(self.grade.cost)}

    @property
    def drawback(self) -> str:
        if self.grade.is_decisive and not self.grade.cost:
            return _("It is no worse for the round, but here the match score matters more.")
        return advice_text(drawback(self.moment.view, self.moment.move, self.grade.best))

    @property
    def loss(self) -> str:
        """The price, short enough for a column."""
        if self.grade.is_decisive:
            return pgettext("what a move cost", "match")
        return "" if self.verdict is Verdict.BEST else signed(-self.grade.cost, 1)

    @cached_property
    def board(self) -> Board:
        return Board(self.moment.view, self.names, Selection.of(self.moment.move))

    def instead(self, move: Move) -> "Choice":
        """Another move in the same place."""
        grade = _regrade(self.moment, self.grade, move)
        return Choice(self.moment._replace(move=move), grade, self.names)

    def _told_as(self, name: str) -> str:
        _ply, view, move = self.moment
        sentence = told(view.rules, name, move, view.builds)
        return unmarked(sentence) if self.by_stand_in or isinstance(name, You) else sentence


def place_of(ply: int) -> str:
    facts = {"round": ply // MOVES_A_ROUND + 1, "move": ply + 1}
    return _("Round %(round)d, move %(move)d") % facts


def points(amount: float) -> str:
    """To a tenth, unless it is whole."""
    rounded = round(abs(amount), 1)
    if rounded % 1:
        # Translators: a number with a fraction, such as 1.5.
        return _("%(fraction)s points") % {"fraction": number_format(rounded, 1)}
    return count_of_points(int(rounded))
