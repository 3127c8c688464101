"""What a visitor has been taught: lessons, their steps, and what the table says only once.

A guest's progress is in a cookie. A user's is on the account, and the cookie holds a copy marked
with their id, so that a move can read it without a query.
"""

from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from game.lessons import Lesson, known_slugs
from game.models import LessonDone
from game.services.learning.lessons import finish_lessons
from game.web.cookies import get_cookie
from game.web.visitors import Request

COOKIE = "lessons"
DONE = "1"
_USER = "user"


def progress_of(request: Request) -> set[str]:
    """The slugs of the lessons finished, the steps solved and the notes read."""
    if user_id := request.visitor.player.user_id:
        return set(LessonDone.objects.filter(user=user_id).values_list("lesson", flat=True))
    return _own_copy(request).keys() & known_slugs()


def progress_at_table(request: Request) -> set[str]:
    """Only a whole page asks the account, for what was taught on another device."""
    copy = _own_copy(request)
    if _USER in copy and not (request.htmx and copy == in_browser(request)):
        copy |= dict.fromkeys(progress_of(request), DONE)
        _write(request, copy)
    return copy.keys() & known_slugs()


def mark_solved(request: Request, lesson: Lesson, number: int) -> None:
    """The last step to be solved, whichever it is, finishes the lesson."""
    others = set(lesson.unsolved(progress_of(request))) - {number}
    mark_done(request, lesson.step_slugs[number] if others else lesson.slug)


def mark_done(request: Request, slug: str) -> None:
    if user_id := request.visitor.player.user_id:
        finish_lessons(user_id=user_id, slugs=[slug])
    _write(request, _own_copy(request) | {slug: DONE})


def adopt_progress(request: Request, user_id: int) -> None:
    if _USER not in (stored := in_browser(request)):
        finish_lessons(user_id=user_id, slugs=stored)


def in_browser(request: Request) -> dict[str, str]:
    """The cookie as this request has left it, whoever's it is. It loads no session."""
    stored = request.visitor.cookies_to_set.get(COOKIE, get_cookie(request, COOKIE))
    return {key: value for key, value in parse_qsl(stored) if key in known_slugs() or key == _USER}


def keep_in_browser(request: Request, marks: Mapping[str, str]) -> None:
    _write(request, in_browser(request) | dict(marks))


def _own_copy(request: Request) -> dict[str, str]:
    """A sign-in that has expired leaves its copy behind, which is not the next visitor's."""
    user_id, stored = request.visitor.player.user_id, in_browser(request)
    mark = {_USER: str(user_id)} if user_id else {}
    return stored if stored.get(_USER) == mark.get(_USER) else mark


def _write(request: Request, marks: Mapping[str, str]) -> None:
    request.visitor.cookies_to_set[COOKIE] = urlencode(marks)
