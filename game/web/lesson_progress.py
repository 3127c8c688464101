"""A visitor's way through the lessons: on the account for a user, and in a cookie for a guest."""

from django.http import HttpResponse

from game.lessons import Lesson, finished_in, known_slugs
from game.models import LessonDone
from game.services.learning.lessons import finish_lessons
from game.web.cookies import read_cookie, write_cookie
from game.web.visitors import Request

COOKIE = "lessons"


def progress_of(request: Request) -> set[str]:
    """The slugs of the lessons finished and the steps solved."""
    if user_id := request.visitor.player.user_id:
        return set(LessonDone.objects.filter(user=user_id).values_list("lesson", flat=True))
    return read_cookie(request, COOKIE).keys() & known_slugs()


def lessons_done(request: Request) -> set[str]:
    return finished_in(progress_of(request))


def mark_solved(request: Request, response: HttpResponse, lesson: Lesson, number: int) -> None:
    """The last step to be solved, whichever it is, finishes the lesson."""
    others = set(lesson.unsolved(progress_of(request))) - {number}
    mark_done(request, response, lesson.step_slugs[number] if others else lesson.slug)


def mark_done(request: Request, response: HttpResponse, slug: str) -> None:
    if user_id := request.visitor.player.user_id:
        finish_lessons(user_id=user_id, slugs=[slug])
    else:
        write_cookie(response, COOKIE, dict.fromkeys(progress_of(request) | {slug}, 1))


def adopt_progress(request: Request, user_id: int) -> None:
    finish_lessons(user_id=user_id, slugs=read_cookie(request, COOKIE))
