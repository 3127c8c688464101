"""A visitor's way through the lessons: on the account for a user, and in a cookie for a guest."""

from django.http import HttpResponse

from game import services
from game.lessons import lessons
from game.models import LessonDone
from game.web.cookies import read_cookie, write_cookie
from game.web.visitors import Request

COOKIE = "lessons"


def lessons_done(request: Request) -> set[str]:
    if user_id := request.visitor.player.user_id:
        return set(LessonDone.objects.filter(user=user_id).values_list("lesson", flat=True))
    return read_cookie(request, COOKIE).keys() & lessons().keys()


def mark_done(request: Request, response: HttpResponse, slug: str) -> None:
    if user_id := request.visitor.player.user_id:
        services.finish_lessons(user_id=user_id, slugs=[slug])
    else:
        write_cookie(response, COOKIE, dict.fromkeys(lessons_done(request) | {slug}, 1))


def adopt_progress(request: Request, user_id: int) -> None:
    services.finish_lessons(user_id=user_id, slugs=read_cookie(request, COOKIE))
