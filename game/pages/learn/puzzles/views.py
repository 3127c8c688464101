"""Choosing a puzzle and playing it. No account is needed."""

from collections.abc import Callable
from contextlib import suppress

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.mina.advice.puzzles import puzzles
from game.models import Mistake
from game.pages.learn.exercise import Feedback, feedback_on, render_exercise
from game.pages.learn.puzzles.presenters import PuzzleExercise
from game.pages.learn.puzzles.progress import Progress
from game.pages.table.forms import MoveForm, TurnForm
from game.services.errors import Stale
from game.services.learning.puzzles import help_in_puzzle, reply_in_puzzle, restart_puzzle
from game.web.forms import page_with_a_form
from game.web.rate_limits import PLAY_WINDOW, Limit, limited
from game.web.visitors import Request

PUZZLE_MOVES = Limit(
    "puzzle moves",
    200,
    3_000,
    PLAY_WINDOW,
    gettext_lazy("That is too many puzzle moves for now. Try again in %(minutes)d min."),
)


@require_safe
@never_cache
def index(request: Request) -> HttpResponse:
    player = request.visitor.player
    mistakes = Mistake.objects.of(player)
    context = {
        "progress": Progress(player),
        "next_mistake": mistakes.unsolved().first(),
        "mistakes_due": mistakes.due(timezone.localdate()).count(),
        "mistakes_solved": mistakes.solved().count(),
    }
    return render(request, "learn/puzzles/puzzles.html", context)


@page_with_a_form
@never_cache
@limited(PUZZLE_MOVES)
def puzzle(request: Request, puzzle_id: str) -> HttpResponse:
    exercise = _exercise_or_404(request, puzzle_id)
    if request.method != "POST":
        feedback = exercise.reveal() if "show" in request.GET else exercise.pose()
        return render_exercise(request, exercise, feedback)
    if exercise.is_your_turn and _is_current(request, exercise):
        with suppress(Stale):
            return render_exercise(request, exercise, feedback_on(request, exercise))
    exercise.reload()
    return render_exercise(request, exercise, _after_stale_move(request, exercise))


@require_POST
@limited(PUZZLE_MOVES)
def reply(request: Request, puzzle_id: str) -> HttpResponse:
    return _act(request, puzzle_id, reply_in_puzzle)


@require_POST
@limited(PUZZLE_MOVES)
def restart(request: Request, puzzle_id: str) -> HttpResponse:
    return _act(request, puzzle_id, restart_puzzle)


@require_POST
@limited(PUZZLE_MOVES)
def show(request: Request, puzzle_id: str) -> HttpResponse:
    return _act(request, puzzle_id, help_in_puzzle, reveals=True)


def _exercise_or_404(request: Request, puzzle_id: str) -> PuzzleExercise:
    if puzzle_id not in puzzles():
        raise Http404
    return PuzzleExercise(puzzle_id, request.visitor.player)


def _is_current(request: Request, exercise: PuzzleExercise) -> bool:
    """A restart lets a ply come round again, as an undo does in a match."""
    form = TurnForm(request.POST)
    asked = form.is_valid() and (form.cleaned_data["ply"], form.cleaned_data["undos"] or 0)
    return asked == (exercise.ply, exercise.restarts)


def _after_stale_move(request: Request, exercise: PuzzleExercise) -> Feedback:
    form = MoveForm(request.POST, view=exercise.board().view)
    was_sent_twice = any(map(form.names, exercise.moves[::2]))
    notice = _("This puzzle has changed since that page was drawn, so the move wasn’t played.")
    return exercise.pose(refusal="" if was_sent_twice else notice)


def _act(
    request: Request, puzzle_id: str, service: Callable[..., None], *, reveals: bool = False
) -> HttpResponse:
    exercise = _exercise_or_404(request, puzzle_id)
    if _is_current(request, exercise):
        with suppress(Stale):
            service(attempt=exercise.attempt)
    if not request.htmx:
        return redirect(f"{exercise.url}?show" if reveals else exercise.url)
    exercise.reload()
    return render_exercise(request, exercise, exercise.reveal() if reveals else exercise.pose())
