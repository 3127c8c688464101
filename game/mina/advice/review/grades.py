"""A graded choice, and the scale that it is read on."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from statistics import fmean
from typing import Any, NamedTuple, Self

from game.engine import Move, Rules, parse_move, write_move
from game.mina.evaluation.prices import stake


class Verdict(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def is_fault(self) -> bool:
        return self not in (Verdict.BEST, Verdict.GOOD)


# The least cost of each fault, in stakes. `benchmarks/review.py` holds them against the noise.
_THRESHOLDS = {Verdict.INACCURACY: 0.3, Verdict.MISTAKE: 0.7, Verdict.BLUNDER: 1.5}


def thresholds(rules: Rules) -> dict[Verdict, float]:
    """In points. They are wider in the games whose rounds are worth more."""
    return {verdict: round(cost * stake(rules), 1) for verdict, cost in _THRESHOLDS.items()}


class Grade(NamedTuple):
    ply: int
    seat: int
    best: Move
    """The expert's choice."""
    lead: float
    """The lead that the mover's side could expect in this round, after the move played."""
    cost: float
    """How much more it could have expected after the expert's, and never less than nothing."""
    is_decisive: bool = False
    """With every card known, the move gave up a win of the match, or an escape from losing it."""

    @classmethod
    def from_dict(cls, entry: dict[str, Any]) -> Self:
        return cls(**entry | {"best": parse_move(entry["best"])})

    def as_dict(self) -> dict[str, Any]:
        return self._asdict() | {"best": write_move(self.best)}

    def verdict(self, rules: Rules) -> Verdict:
        if self.is_decisive:
            return Verdict.BLUNDER
        # Costs are shown to a tenth, and two that look the same should be called the same.
        shown = round(self.cost, 1)
        reached = [verdict for verdict, least in thresholds(rules).items() if shown >= least]
        return reached[-1] if reached else Verdict.GOOD if shown else Verdict.BEST


def accuracy_of(rules: Rules, grades: Sequence[Grade]) -> float:
    """The mean mark, out of 100. A choice's mark halves with each inaccuracy's worth of cost."""
    halving = thresholds(rules)[Verdict.INACCURACY]
    return fmean(0 if grade.is_decisive else 100 / 2 ** (grade.cost / halving) for grade in grades)


def costliest(rules: Rules, grades: Iterable[Grade]) -> list[Grade]:
    """The faults, worst first."""
    faults = [grade for grade in grades if grade.verdict(rules).is_fault]
    return sorted(faults, key=lambda grade: (grade.is_decisive, grade.cost), reverse=True)
