"""Working out a review, one slice a request.

No transaction is held while Mina thinks. A worker takes a short lease on the row instead, so a
second tab waits, and a worker that is killed holds nobody up for long.
"""

from collections.abc import Iterator
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.match_state import MatchState
from game.mina.advice.review import SLICE, Moment, grade_some
from game.models import Review, Seat
from game.models.heartbeats import CLOCK_SKEW
from game.services.errors import Refused
from game.services.learning.puzzles import keep_mistakes

LEASE = timedelta(seconds=10)


def check_reviewable(state: MatchState) -> None:
    if not state.match.is_over:
        raise Refused(_("A match can be reviewed once it is over."))


def advance_review(*, state: MatchState, seat: Seat) -> Review:
    """Grade the next few choices, unless all are graded or another request is at it."""
    check_reviewable(state)
    review, _ = Review.objects.get_or_create(seat=seat)
    if not state.rounds or review.next_ply >= state.ply:
        return review

    now = timezone.now()
    as_read = Review.objects.filter(id=review.id, next_ply=review.next_ply)
    free = as_read.exclude(busy_until__range=(now, now + LEASE + CLOCK_SKEW))
    if free.update(busy_until=now + LEASE):
        grades, next_ply = grade_some(_moments_from(state, review.next_ply), SLICE)
        with transaction.atomic():
            # If the lease ran out and another worker has saved this slice, this matches no row.
            if as_read.update(
                next_ply=state.ply if next_ply is None else next_ply,
                entries=review.entries + [grade.as_dict() for grade in grades],
                busy_until=None,
            ):
                keep_mistakes(review=review, grades=grades)
    review.refresh_from_db()
    return review


def _moments_from(state: MatchState, ply: int) -> Iterator[Moment]:
    for round_ in state.rounds:
        if ply < round_.plies.stop:
            yield from (moment for moment in state.moments_of(round_) if moment.ply >= ply)
