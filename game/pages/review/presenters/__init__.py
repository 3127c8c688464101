"""What a review's pages show."""

from game.pages.review.presenters.report import Report
from game.pages.review.presenters.retries import Retry

__all__ = ["Report", "Retry"]
