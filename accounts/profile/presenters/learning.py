"""How far a user has come with the lessons and the puzzles."""

from typing import NamedTuple

from accounts.models import User
from game.lessons import finished_in, lessons
from game.mina.advice.puzzles import puzzles
from game.models import PuzzleAttempt


class Share(NamedTuple):
    done: int
    total: int


def lessons_of(user: User) -> Share:
    progress = set(user.lessons_done.values_list("lesson", flat=True))
    return Share(len(finished_in(progress)), len(lessons()))


def puzzles_of(user: User) -> Share:
    """One that has left the set is not counted, as on the puzzles' own page."""
    solved = PuzzleAttempt.objects.filter(user=user).solved().values_list("puzzle", flat=True)
    return Share(len(puzzles().keys() & solved), len(puzzles()))
