"""What a review and an analysis show."""

from game.pages.review.presenters.analysis import Analysis
from game.pages.review.presenters.mistakes import MistakeExercise
from game.pages.review.presenters.report import Report

__all__ = ["Analysis", "MistakeExercise", "Report"]
