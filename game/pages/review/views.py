"""A player's review of a finished match, the analysis of its positions, and its mistakes."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.match_state import MatchState
from game.models import MOVES_A_ROUND, Mistake, Review, Seat
from game.pages.learn.exercise import feedback_on, render_exercise
from game.pages.review.addresses import Address
from game.pages.review.presenters import Analysis, MistakeExercise, Report
from game.services.learning.reviews import advance_review, check_reviewable
from game.services.matches.sharing import check_revealed
from game.web.access import seated
from game.web.decorators import slow
from game.web.forms import page_with_a_form
from game.web.rate_limits import REVIEWS, limited, spend
from game.web.visitors import Request

# With no script, one press runs this many slices. Browsers follow at least 16 redirects.
SLICES_A_PRESS = 12


@slow
@require_safe
@seated
def review(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    check_reviewable(state)
    seat = _asked_for(request, state, seat)
    report = Report(state, seat, Review.objects.of(seat), request.GET.get("round"))
    return render(request, "review/review.html", {"match": state.match, "report": report})


@slow
@require_POST
@seated
@limited(REVIEWS)
def work(request: Request, state: MatchState, seat: Seat, step: int = 1) -> HttpResponse:
    seat = _asked_for(request, state, seat)
    match, report = state.match, Report(state, seat, advance_review(state=state, seat=seat))
    if request.htmx:
        return render(request, "review/_report.html", {"match": match, "report": report})
    if report.is_done or step >= SLICES_A_PRESS:
        return redirect(reverse("review", args=[match.id]) + report.query)
    following = reverse("review-work", args=[match.id, step + 1]) + report.query
    return redirect(following, preserve_request=True)


@slow
@page_with_a_form
@seated
def analysis(request: Request, state: MatchState, seat: Seat, ply: int) -> HttpResponse:
    """Nothing is stored. A post only makes the line in the address longer."""
    exercise = _analysis_or_404(request, state, seat, ply)
    spend(request, REVIEWS)
    if refusal := exercise.follow(request.GET.get("line", "")):
        return render_exercise(request, exercise, exercise.pose(refusal=refusal))
    if request.method != "POST":
        return render_exercise(request, exercise, exercise.pose())

    if exercise.is_your_turn:
        feedback = feedback_on(request, exercise)
        if request.htmx or feedback.is_refusal or exercise.priced:
            return render_exercise(request, exercise, feedback)
    # A script asks for each reply in turn. Without one, they all come at once.
    while exercise.is_waiting:
        exercise.reply()
        if request.htmx:
            break
    if request.htmx:
        return render_exercise(request, exercise, exercise.pose())
    return redirect(exercise.url)


@slow
@page_with_a_form
@never_cache
@limited(REVIEWS)
def mistake(request: Request, mistake_id: int) -> HttpResponse:
    player = request.visitor.player
    own = Mistake.objects.of(player).select_related("review__seat")
    exercise = MistakeExercise(get_object_or_404(own, id=mistake_id), player)
    feedback = exercise.reveal() if "show" in request.POST else feedback_on(request, exercise)
    return render_exercise(request, exercise, feedback)


def _asked_for(request: Request, state: MatchState, seat: Seat) -> Seat:
    """Everyone who played at the visitor's device has a review."""
    here = {str(one.number): one for one in state.at_device_of(seat)}
    return here.get(request.GET.get("seat", ""), seat)


def _analysis_or_404(request: Request, state: MatchState, seat: Seat, ply: int) -> Analysis:
    match = state.match
    if not match.is_over or ply >= len(state.rounds) * MOVES_A_ROUND or ply > state.ply:
        raise Http404
    if match.has_shared_device:
        mover = match.moves.filter(ply=ply).values_list("seat", flat=True).first()
        seat = next((one for one in state.at_device_of(seat) if one.number == mover), seat)
    report = Report(state, seat, Review.objects.of(seat))
    exercise = Analysis(report, Address.read(match.id, ply, request.GET))
    if exercise.start.state.is_over:
        raise Http404
    if exercise.seat != seat.number and not match.can_open_hands:
        check_revealed(match)
    return exercise
