"""What a player's review says of the move that the replay has just shown."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from game.engine import Kind, words
from game.match_state import MatchState
from game.mina.advice.review import Grade, Moment, Verdict
from game.models import Review, Seat
from game.pages.replay.presenters.table import ReplayPosition
from game.wording import narration
from game.wording.cards import labels

_VERDICTS = {
    Verdict.BEST: pgettext_lazy("a move's grade", "Best move"),
    Verdict.GOOD: pgettext_lazy("a move's grade", "Good move"),
    Verdict.INACCURACY: pgettext_lazy("a move's grade", "Inaccuracy"),
    Verdict.MISTAKE: pgettext_lazy("a move's grade", "Mistake"),
    Verdict.BLUNDER: pgettext_lazy("a move's grade", "Blunder"),
}
# More cards than this would not fit above the hand on a phone.
_MOST_NAMED = 4


@dataclass(frozen=True)
class GradedMove:
    moment: Moment
    grade: Grade

    @property
    def verdict(self) -> Verdict:
        return self.grade.verdict(self.moment.view.rules)

    @property
    def label(self) -> str:
        return str(_VERDICTS[self.verdict])

    @property
    def sentences(self) -> list[str]:
        if self.verdict is Verdict.BEST:
            return []
        return [self._price, self._better] if self.verdict.is_fault else [self._better]

    @property
    def spoken(self) -> str:
        return narration.spoken(" ".join([f"{self.label}.", *self.sentences]))

    @property
    def _price(self) -> str:
        if self.grade.is_decisive:
            return _("It changes how the match ends.")
        cost = number_format(round(self.grade.cost, 1), 1)
        return _("It costs about %(points)s points.") % {"points": cost}

    @property
    def _better(self) -> str:
        move = self.grade.best
        count = move.taken.bit_count()
        if move.kind is Kind.TRAIL:
            return _("Better: trail %(card)s.") % {"card": words.label(move.card)}
        if move.kind is Kind.CAPTURE and count > _MOST_NAMED:
            sentence = _("Better: take %(count)s cards with %(card)s.")
        elif move.kind is Kind.CAPTURE:
            sentence = _("Better: take %(cards)s with %(card)s.")
        elif count > _MOST_NAMED:
            sentence = _("Better: build %(value)s with %(card)s on %(count)s cards.")
        else:
            sentence = _("Better: build %(value)s with %(card)s on %(cards)s.")
        return sentence % {
            "card": words.label(move.card),
            "cards": labels(move.taken),
            "count": count,
            "value": move.value,
        }


@dataclass
class Grading:
    """A seat's review at one step. An onlooker has no seat, and so never gets one."""

    state: MatchState
    seat: Seat
    step: ReplayPosition

    @cached_property
    def review(self) -> Review:
        return Review.objects.of(self.seat)

    @property
    def is_done(self) -> bool:
        return self.review.next_ply >= self.state.ply

    @cached_property
    def choice(self) -> Moment | None:
        """The move that led to this step, if the player chose it themselves from several."""
        if self.step.is_deal or not self.step.ply:
            return None
        ply = self.step.ply - 1
        moment = self.state.moment_at(ply)
        is_own = moment.view.seat == self.seat.number and ply not in self.state.stand_in_plies
        return moment if is_own and not moment.is_forced else None

    @cached_property
    def graded(self) -> GradedMove | None:
        """Nothing until the review has come as far as the choice."""
        if self.choice and (grades := self.review.grades(ply=self.choice.ply)):
            return GradedMove(self.choice, grades[0])
        return None
