"""One seat's review, as far as it has been worked out."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from django.core.paginator import Page, Paginator

from game.engine import Rules
from game.match_state import MatchState, totals_of
from game.mina.advice.review import (
    Grade,
    Verdict,
    accuracy_of,
    costliest,
    split_of,
    thresholds,
)
from game.mina.advice.review.levels import level_accuracies, level_like
from game.mina.evaluation.prices import lead_of
from game.models import MOVES_A_ROUND, Review, Round, Seat
from game.pages.review.presenters.chart import Chart, Reading, chart_of
from game.pages.review.presenters.choices import VERDICT_NAMES, Choice
from game.pages.review.presenters.luck import LuckAndPlay, luck_and_play_of
from game.pages.table.presenters.results import verdict_of
from game.wording.text import names_of, side_names

_COSTLIEST = 3
# Beyond this, a choice is narrower than a pixel.
_MOST_ROUNDS_CHARTED_IN_FULL = 20


@dataclass
class Report:
    state: MatchState
    seat: Seat
    review: Review
    asked_round: str | None = None

    @property
    def rules(self) -> Rules:
        return self.state.match.rules

    @property
    def people_here(self) -> list[Seat]:
        here = self.state.at_device_of(self.seat)
        return here if len(here) > 1 else []

    @property
    def query(self) -> str:
        return f"?seat={self.seat.number}" if self.seat.is_here else ""

    @property
    def plies(self) -> int:
        return self.state.ply if self.state.rounds else 0

    @property
    def is_done(self) -> bool:
        return self.review.next_ply >= self.plies

    @property
    def outcome(self) -> str:
        return verdict_of(self.state, self.seat.number)

    @property
    def scores(self) -> list[tuple[str, int]]:
        rules, viewer = self.rules, self.seat.number
        sides = side_names(rules, names_of(self.state.seats, viewer))
        totals = totals_of(self.state.rounds, rules.sides)
        return [(sides[side], totals[side]) for side in rules.sides_from(viewer) if any(totals)]

    @cached_property
    def own_grades(self) -> dict[int, Grade]:
        return {grade.ply: grade for grade in self.review.grades(seat=self.seat.number)}

    @cached_property
    def stand_in_plies(self) -> set[int]:
        moves = self.state.match.moves.filter(seat=self.seat.number, by_stand_in=True)
        return set(moves.values_list("ply", flat=True)) if self.seat.stand_in_moves else set()

    @property
    def unmarked_stand_in_moves(self) -> int:
        """Version 0.1 counted a stand-in's moves without marking them."""
        return self.seat.stand_in_moves - len(self.stand_in_plies)

    @cached_property
    def judged(self) -> list[Grade]:
        """The choices that the player made themselves."""
        return [grade for ply, grade in self.own_grades.items() if ply not in self.stand_in_plies]

    @cached_property
    def page(self) -> "Page[Round]":
        """Choices are listed a round to a page."""
        return Paginator(self.state.rounds, 1).get_page(self.asked_round)

    @cached_property
    def choices(self) -> list[Choice]:
        return self._choices_in(self.page.number - 1)

    @property
    def latest(self) -> list[Choice]:
        """The last round's choices so far, newest first."""
        return self._choices_in(max(self.own_grades) // MOVES_A_ROUND)[::-1]

    @cached_property
    def faults(self) -> list[int]:
        """Their plies, worst first."""
        return [grade.ply for grade in costliest(self.rules, self.judged)]

    @property
    def costliest_plies(self) -> list[int]:
        return self.faults[:_COSTLIEST]

    @property
    def costliest(self) -> list[Choice]:
        return list(map(self.choice_at, self.costliest_plies))

    def fault_after(self, ply: int) -> int | None:
        return dict(pairwise(self.faults)).get(ply)

    @property
    def accuracy(self) -> float:
        return accuracy_of(self.rules, self.judged)

    @property
    def level(self) -> str | None:
        """The one of Mina's that the accuracy is like."""
        return level_like(round(self.accuracy))

    @property
    def level_accuracies(self) -> dict[str, float]:
        return level_accuracies()

    @property
    def tally(self) -> list[tuple[Verdict, str, int]]:
        counts = Counter(grade.verdict(self.rules) for grade in self.judged)
        return [(verdict, str(VERDICT_NAMES[verdict]), counts[verdict]) for verdict in Verdict]

    @property
    def thresholds(self) -> dict[Verdict, float]:
        return thresholds(self.rules)

    @property
    def is_long(self) -> bool:
        """Then the chart has only each round's score and the costliest choices."""
        return len(self.state.rounds) > _MOST_ROUNDS_CHARTED_IN_FULL

    @property
    def chart(self) -> Chart:
        """The score so far plus what the round promised after each choice, and each true score."""
        side, worst = self.rules.side_of(self.seat.number), self.costliest_plies
        readings, banked = [Reading(0, 0)], 0.0
        charted = worst if self.is_long else self.own_grades
        for round_ in self.state.rounds:
            for ply in filter(charted.__contains__, round_.plies):
                grade = self.own_grades[ply]
                verdict = grade.verdict(self.rules) if ply in self.faults else None
                rank = worst.index(ply) + 1 if ply in worst and self.is_done else None
                readings.append(Reading(ply + 1, banked + grade.lead, verdict, rank))
            # A round that was counted out stops early.
            end = min(round_.plies.stop, self.plies)
            if round_.points and end <= self.review.next_ply:
                banked += lead_of(round_.points, side)
                readings.append(Reading(end, banked))
        return chart_of(readings, self.plies)

    @property
    def luck_and_play(self) -> LuckAndPlay | None:
        """Only rounds that were played out have a result to split."""
        scored = [round_ for round_ in self.state.rounds if round_.points]
        if not scored:
            return None
        # Every seat's, since luck is what nobody's play accounts for.
        grades = [grade for grade in self.review.grades() if grade.ply < scored[-1].plies.stop]
        totals = totals_of(scored, self.rules.sides)
        return luck_and_play_of(self.rules, split_of(self.rules, self.seat.number, totals, grades))

    def choice_at(self, ply: int) -> Choice:
        return next(one for one in self._choices_in(ply // MOVES_A_ROUND) if one.ply == ply)

    def _choices_in(self, index: int) -> list[Choice]:
        names = names_of(self.state.seats, self.seat.number)
        return [
            Choice(moment, self.own_grades[moment.ply], names, moment.ply in self.stand_in_plies)
            for moment in self.state.moments_of(self.state.rounds[index])
            if moment.ply in self.own_grades
        ]
