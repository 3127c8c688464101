"""Putting a price on a choice: the move played against the expert's, on the same sampled hands.

The expert picks her move on one set of hands, and it is priced on others. The best of several
noisy figures is usually too high, so pricing it on the same ones would blame players for noise.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from game.engine import Move, View
from game.mina import choose
from game.mina.advice.review.grades import Grade
from game.mina.advice.review.moments import Moment
from game.mina.advice.solving import solved_shortfalls
from game.mina.counting_out import counts_out
from game.mina.expert import appraisal_of

# Work is counted in moves appraised. The expert's own choice takes about as long as two.
_CHOOSING = 2
# The work for one request: about a fifth of a second.
SLICE = 12
# A move that looks like a fault is priced afresh, on these sets of hands, before it is called one.
SECOND_LOOKS = (1, 2, 3)


class GradedSlice(NamedTuple):
    grades: list[Grade]
    next_ply: int | None
    """Where to go on from, unless the moments ran out."""


def grade_some(moments: Iterable[Moment], budget: float) -> GradedSlice:
    """Grade choices in order until the budget of work is spent."""
    grades: list[Grade] = []
    for moment in moments:
        if moment.is_forced:
            continue
        if budget <= 0:
            return GradedSlice(grades, moment.ply)
        grade, work = _against(moment, experts_move(moment.view, moment.ply))
        grades.append(grade)
        budget -= _CHOOSING + work
    return GradedSlice(grades, None)


def experts_move(view: View, ply: int) -> Move:
    return choose(view, "expert", f"review:{ply}")


def grade_of(moment: Moment) -> Grade:
    """On the hands that an analysis ranks moves on, so that the two agree."""
    return _against(moment, experts_move(moment.view, moment.ply), SECOND_LOOKS)[0]


def mean_appraisal(
    view: View, ply: int, moves: Sequence[Move], looks: Iterable[int]
) -> list[list[float]]:
    """The leads and the worths. Each look is a set of sampled hands, the same for any move."""
    appraisals = [appraisal_of(view, moves, f"review:{ply}:{look}") for look in looks]
    return list(np.mean(appraisals, axis=0, dtype=float).tolist())


def regrade(moment: Moment, grade: Grade, move: Move) -> Grade:
    """The grade of another move in the same place, on the same hands as `grade_of`."""
    if move == moment.move:
        return grade
    return _against(moment._replace(move=move), grade.best, SECOND_LOOKS)[0]


def _against(moment: Moment, best: Move, first: Sequence[int] = (0,)) -> tuple[Grade, int]:
    """The grade, and the work that it took."""
    ply, view, move = moment
    moves = list(dict.fromkeys([move, best]))

    def priced(looks: Iterable[int]) -> Grade:
        leads, worths = mean_appraisal(view, ply, moves, looks)
        # Points given up for a better chance in the match have cost nothing.
        cost = max(min(leads[-1] - leads[0], worths[-1] - worths[0]), 0.0)
        return Grade(ply, view.seat, best, round(leads[0], 2), round(cost, 2))

    grade = priced(first)
    if move == best:
        return grade, 1
    if counts_out(view, move):
        return grade._replace(cost=0.0), len(moves)
    if shortfall := solved_shortfalls(view, [move], best).get(move):
        # Here she plays for the match, so a move that does as well for it has cost nothing.
        cost = grade.cost if shortfall.is_decisive else max(shortfall.points, 0.0)
        return grade._replace(cost=cost, is_decisive=shortfall.is_decisive), 2 * len(moves)
    if first == SECOND_LOOKS or not grade.verdict(view.rules).is_fault:
        return grade, len(moves)
    return priced(SECOND_LOOKS), len(moves) * (len(SECOND_LOOKS) + 1)
