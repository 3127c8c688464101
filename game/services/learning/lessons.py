"""Which lessons, and steps of lessons, a user has finished."""

from collections.abc import Iterable

from game.lessons import known_slugs
from game.models import LessonDone


def finish_lessons(*, user_id: int, slugs: Iterable[str]) -> None:
    done = [LessonDone(user_id=user_id, lesson=slug) for slug in slugs if slug in known_slugs()]
    LessonDone.objects.bulk_create(done, ignore_conflicts=True)
