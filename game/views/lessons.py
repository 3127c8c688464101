"""Learning by playing. No account is needed."""

from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.engine import IllegalMove
from game.engine.selections import move_from
from game.forms import first_error
from game.forms.table import MoveForm
from game.lessons import BASICS, lessons
from game.presenters.lessons import Scene
from game.progress import lessons_done, mark_done
from game.views.starting import page_with_a_form
from game.visitors import Request


@require_safe
@never_cache
def index(request: Request) -> HttpResponse:
    done, taught = lessons_done(request), list(lessons().values())
    context = {
        "parts": {"The basics": taught[:BASICS], "Building and winning": taught[BASICS:]},
        "done": done,
        "next": next((lesson for lesson in taught if lesson.slug not in done), None),
    }
    return render(request, "lessons/index.html", context)


@page_with_a_form
@never_cache
def step(request: Request, slug: str, number: int) -> HttpResponse:
    scene = _scene_or_404(slug, number)
    if request.method != "POST":
        return _render(request, scene, scene.shown() if "show" in request.GET else scene.posed())

    form = MoveForm(request.POST)
    if not form.is_valid():
        return _missed(request, scene, form, first_error(form))
    try:
        move = move_from(scene.step.state, form.selection, *form.cleaned_data["action"])
    except IllegalMove as refusal:
        return _missed(request, scene, form, refusal.message)
    if move not in scene.step.solutions:
        return _missed(request, scene, form, scene.step.otherwise)

    response = _render(request, scene, scene.solved(move))
    if scene.is_last:
        mark_done(request, response, slug)
    return response


def _scene_or_404(slug: str, number: int) -> Scene:
    lesson = lessons().get(slug)
    if lesson is None or not 1 <= number <= len(lesson.steps):
        raise Http404
    return Scene(lesson, number)


def _missed(request: Request, scene: Scene, form: MoveForm, reason: str) -> HttpResponse:
    table = scene.missed(form.selection, reason)
    return _render(request, scene, table, HTTPStatus.UNPROCESSABLE_ENTITY)


def _render(
    request: Request, scene: Scene, table: dict[str, Any], status: int = HTTPStatus.OK
) -> HttpResponse:
    urls = {"move_url": request.path, "clear_url": request.path}
    template = "lessons/_step.html" if request.htmx else "lessons/step.html"
    return render(request, template, {"scene": scene, **table, **urls}, status=status)
