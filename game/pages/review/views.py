"""A player's review of a finished match, and trying its faults again."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from game.match_state import MatchState
from game.models import Review, Seat
from game.pages.learn.exercise import feedback_on, render_exercise
from game.pages.review.presenters import Report, Retry
from game.services.learning.reviews import advance_review, check_reviewable
from game.web.access import seated
from game.web.decorators import slow
from game.web.forms import page_with_a_form
from game.web.rate_limits import REVIEWS, limited
from game.web.visitors import Request

# With no script, one press runs this many slices. Browsers follow at least 16 redirects.
SLICES_A_PRESS = 12


@slow
@require_safe
@seated
def review(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    check_reviewable(state)
    report = Report(state, seat, Review.objects.of(seat), request.GET.get("round"))
    return render(request, "review/review.html", {"match": state.match, "report": report})


@slow
@require_POST
@seated
@limited(REVIEWS)
def work(request: Request, state: MatchState, seat: Seat, step: int = 1) -> HttpResponse:
    match, report = state.match, Report(state, seat, advance_review(state=state, seat=seat))
    if request.htmx:
        return render(request, "review/_report.html", {"match": match, "report": report})
    if report.is_done or step >= SLICES_A_PRESS:
        return redirect("review", match.id)
    return redirect(reverse("review-work", args=[match.id, step + 1]), preserve_request=True)


@slow
@page_with_a_form
@seated
@limited(REVIEWS)
def retry(request: Request, state: MatchState, seat: Seat, ply: int) -> HttpResponse:
    """A try is judged and forgotten. It changes neither the match nor the review."""
    exercise = _retry_or_404(state, seat, ply)
    return render_exercise(request, exercise, feedback_on(request, exercise))


@slow
@require_safe
@seated
def better(request: Request, state: MatchState, seat: Seat, ply: int) -> HttpResponse:
    exercise = _retry_or_404(state, seat, ply)
    return render_exercise(request, exercise, exercise.reveal())


def _retry_or_404(state: MatchState, seat: Seat, ply: int) -> Retry:
    report = Report(state, seat, Review.objects.of(seat))
    choice = report.fault_at(ply)
    if choice is None:
        raise Http404
    return Retry(state.match, choice, report.fault_after(ply))
