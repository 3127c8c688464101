"""What a review's pages show."""

from game.presenters.reviews.report import Report
from game.presenters.reviews.retries import Retry

__all__ = ["Report", "Retry"]
