"""Reviewing a match: what each choice cost, judged only on what its player could see."""

from game.mina.advice.review.drawbacks import drawback
from game.mina.advice.review.grades import Grade, Verdict, accuracy_of, costliest, thresholds
from game.mina.advice.review.grading import SLICE, grade_of, grade_some, regrade
from game.mina.advice.review.luck import Split, split_of
from game.mina.advice.review.moments import Moment, moments_of

__all__ = [
    "SLICE",
    "Grade",
    "Moment",
    "Split",
    "Verdict",
    "accuracy_of",
    "costliest",
    "drawback",
    "grade_of",
    "grade_some",
    "moments_of",
    "regrade",
    "split_of",
    "thresholds",
]
