"""A player's review of a finished match, and trying its faults again."""

from http import HTTPStatus

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.engine import IllegalMove
from game.engine.selections import move_from
from game.forms import first_error
from game.forms.table import MoveForm
from game.limits import REVIEWS, limited
from game.models import Seat
from game.presenters.reviews import Report, Retry
from game.presenters.reviews.choices import Choice
from game.services.reviews import advance_review, check_reviewable
from game.sittings import Sitting
from game.views.access import seated
from game.visitors import Request

# With no script, one press runs this many slices. Browsers follow at least 16 redirects.
SLICES_A_PRESS = 12


@require_safe
@seated
def review(request: Request, sitting: Sitting, seat: Seat) -> HttpResponse:
    check_reviewable(sitting)
    context = {"match": sitting.match, "report": Report.load(sitting, seat)}
    return render(request, "review/review.html", context)


@require_POST
@seated
@limited(REVIEWS)
def work(request: Request, sitting: Sitting, seat: Seat, step: int = 1) -> HttpResponse:
    match, report = sitting.match, Report(sitting, seat, advance_review(sitting=sitting, seat=seat))
    if request.htmx:
        return render(request, "review/_report.html", {"match": match, "report": report})
    if report.is_done or step >= SLICES_A_PRESS:
        return redirect("review", match.id)
    return redirect(reverse("review-work", args=[match.id, step + 1]), preserve_request=True)


@require_http_methods(["GET", "HEAD", "POST"])
@seated
@limited(REVIEWS)
def retry(request: Request, sitting: Sitting, seat: Seat, ply: int) -> HttpResponse:
    """A try is judged and forgotten. It changes neither the match nor the review."""
    report, choice = _fault_or_404(sitting, seat, ply)
    if request.method != "POST":
        return _render_retry(request, report, choice, Retry.opening(choice))

    form = MoveForm(request.POST)
    if not form.is_valid():
        return _refused(request, report, choice, form, first_error(form))
    try:
        move = move_from(choice.moment.view, form.selection, *form.cleaned_data["action"])
    except IllegalMove as refusal:
        return _refused(request, report, choice, form, refusal.message)
    return _render_retry(request, report, choice, Retry.after(choice, move))


@require_safe
@seated
def better(request: Request, sitting: Sitting, seat: Seat, ply: int) -> HttpResponse:
    report, choice = _fault_or_404(sitting, seat, ply)
    return _render_retry(request, report, choice, Retry.revealed(choice))


def _fault_or_404(sitting: Sitting, seat: Seat, ply: int) -> tuple[Report, Choice]:
    report = Report.load(sitting, seat)
    choice = report.fault_at(ply)
    if choice is None:
        raise Http404
    return report, choice


def _refused(
    request: Request, report: Report, choice: Choice, form: MoveForm, reason: str
) -> HttpResponse:
    shown = Retry.opening(choice, form.selection, reason)
    return _render_retry(request, report, choice, shown, HTTPStatus.UNPROCESSABLE_ENTITY)


def _render_retry(
    request: Request, report: Report, choice: Choice, shown: Retry, status: int = 200
) -> HttpResponse:
    match = report.sitting.match
    url = reverse("review-retry", args=[match.id, choice.ply])
    context = {
        "match": match,
        "choice": choice,
        "retry": shown,
        "next_ply": report.fault_after(choice.ply),
        "ply": choice.ply,
        "round_number": choice.round_number,
        "board": shown.board,
        "preview": shown.preview,
        "announcement": shown.announcement,
        "is_solved": shown.is_solved,
        "move_url": url,
        "clear_url": url,
    }
    template = "review/_retry.html" if request.htmx else "review/retry.html"
    response = render(request, template, context, status=status)
    response["Vary"] = "HX-Request"
    return response


urlpatterns = [
    path("", review, name="review"),
    path("work/", work, name="review-work"),
    path("work/<int:step>/", work, name="review-work"),
    path("<int:ply>/", retry, name="review-retry"),
    path("<int:ply>/better/", better, name="review-better"),
]
