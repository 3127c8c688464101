"""The profile page of a user with a very long history, all of it rated and reviewed."""

import time

from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import RatingChange, User
from accounts.ratings.scale import LEVEL_RATINGS, NEWCOMER, rating_after
from benchmarks import seeding
from game.match_state import MatchState
from game.models import Match, Result, Review
from game.players import Player
from game.services.learning.reviews import advance_review


def run() -> None:
    user, client = User.objects.create_user("veteran"), Client(SERVER_NAME="localhost")
    client.force_login(user)
    call_command("collectstatic", interactive=False, verbosity=0)
    for history in (10, 10_000):
        total = Match.objects.count() + history - user.seats.count()
        seeding.grow_to(total, Player(user_id=user.pk, name=user.username))
        _review_the_rest(user)
        _rate(user)
        client.get("/accounts/profile/")
        with CaptureQueriesContext(connection) as queries:
            start = time.perf_counter()
            status = client.get("/accounts/profile/").status_code
        spent = 1000 * (time.perf_counter() - start)
        print(f"{user.seats.count():,} matches: {status}, {len(queries)} queries, {spent:.0f} ms")


def _review_the_rest(user: User) -> None:
    """They are copies of one match, so one review serves for all."""
    first, *copies = user.seats.filter(review=None)
    state = MatchState.load(first.match_id)
    while (review := advance_review(state=state, seat=first)).next_ply < state.ply:
        pass
    reviews = (
        Review(seat=seat, next_ply=review.next_ply, entries=review.entries) for seat in copies
    )
    Review.objects.bulk_create(reviews, batch_size=100)


def _rate(user: User) -> None:
    user.rating_changes.all().delete()
    changes, before, opponent = [], NEWCOMER, LEVEL_RATINGS["casual"]
    for number, seat in enumerate(user.seats.select_related("match"), 1):
        after = rating_after(before, opponent, is_win=seat.result == Result.WON)
        changes.append(
            RatingChange(
                user=user,
                number=number,
                match=seat.match,
                result=seat.result,
                opponent_level="casual",
                opponent_mu=opponent.mu,
                opponent_sigma=opponent.sigma,
                mu_before=before.mu,
                sigma_before=before.sigma,
                mu=after.mu,
                sigma=after.sigma,
                created_at=seat.match.updated_at,
            )
        )
        before = after
    RatingChange.objects.bulk_create(changes, batch_size=1000)
