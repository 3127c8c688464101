"""The guide and the lessons. No account is needed."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from game.games import games_abroad, preset_of
from game.lessons import BASICS, lessons
from game.pages.learn.exercise import feedback_on, render_exercise
from game.pages.learn.guides import Guide
from game.pages.learn.presenters import LessonExercise, LessonRow
from game.web.forms import page_with_a_form
from game.web.lesson_progress import mark_solved, progress_of
from game.web.visitors import Request


@require_safe
@vary_on_headers("HX-Request")
def how_to_play(request: Request) -> HttpResponse:
    template = "learn/_rules.html" if request.htmx else "learn/how_to_play.html"
    return render(request, template, {"games_abroad": games_abroad()})


@require_safe
@vary_on_headers("HX-Request")
def guide(request: Request, game: str) -> HttpResponse:
    if game not in games_abroad():
        raise Http404
    template = "learn/_guide.html" if request.htmx else "learn/guide.html"
    return render(request, template, {"guide": Guide(preset_of(game))})


@require_safe
@never_cache
def index(request: Request, template: str) -> HttpResponse:
    progress = progress_of(request)
    rows = [LessonRow(lesson, progress) for lesson in lessons().values()]
    context = {
        "parts": [(_("The basics"), rows[:BASICS]), (_("Building and winning"), rows[BASICS:])],
        "has_begun": any(row.solved for row in rows),
        "next": next((row for row in rows if not row.is_done), None),
    }
    return render(request, template, context)


@page_with_a_form
@never_cache
def step(request: Request, slug: str, number: int) -> HttpResponse:
    lesson = lessons().get(slug)
    if lesson is None or not 1 <= number <= len(lesson.steps):
        raise Http404
    exercise = LessonExercise(lesson, number, progress_of(request))
    is_asking = request.method != "POST" and "show" in request.GET
    feedback = exercise.reveal() if is_asking else feedback_on(request, exercise)
    if feedback.is_solved:
        mark_solved(request, lesson, number)
    return render_exercise(request, exercise, feedback)
