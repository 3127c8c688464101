"""Reviews and lessons."""

from django.conf import settings
from django.db import models

from game.mina.advice.review import Grade
from game.models.seats import Seat


class ReviewManager(models.Manager["Review"]):
    def of(self, seat: Seat) -> "Review":
        """A review that has not been begun has no row yet."""
        return self.filter(seat=seat).first() or Review(seat=seat)


class Review(models.Model):
    """The grades of one seat's choices in a finished match, saved as they are worked out.

    Deleting the row starts the review afresh.
    """

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="review")
    next_ply = models.PositiveIntegerField(default=0, help_text="Every earlier move is graded.")
    entries = models.JSONField(default=list)
    busy_until = models.DateTimeField(null=True, blank=True, help_text="A worker is grading.")

    objects = ReviewManager()

    def __str__(self) -> str:
        return f"Review for {self.seat}"

    def grades(self, **fields: int) -> list[Grade]:
        """All of them, or those of one `seat` or `ply`."""
        return [Grade.from_dict(one) for one in self.entries if fields.items() <= one.items()]


class LessonDone(models.Model):
    """A lesson, or a step of one, that a user has finished. A guest's are in a cookie."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="lessons_done", db_index=False
    )
    lesson = models.SlugField(db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "lesson"], name="lesson_done_once")]

    def __str__(self) -> str:
        return self.lesson
