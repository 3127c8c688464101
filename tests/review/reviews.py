"""Finished matches with reviews, for tests."""

from django.urls import reverse

from game.pages.review.presenters import Report
from game.services.learning.reviews import advance_review
from game.services.matches.resigning import close_match
from tests.matches import play, state_of

# For the deal in `conftest.py`. The first gives Big Cassino away.
TRAILS = ["trail TD", "trail QS", "trail KD", "trail 2H", "trail 3H", "trail 4D"]
# The same hands. Here that first trail passes up five points, so any expert calls it a blunder.
SWEEP_ON_OFFER = "8S 3H KD TD / 9C 2H 4D QS / AS AH 8D TS"


def url(match, name="review", *args):
    return reverse(name, args=[match.id, *args])


def abandon(match, *moves):
    """Play these moves, and then end the match."""
    play(match, *moves)
    close_match(state=state_of(match))
    match.refresh_from_db()
    return match


def advance(match, seat=0):
    state = state_of(match)
    seat = state.seats[seat]
    return Report(state, seat, advance_review(state=state, seat=seat))


def reviewed(match, seat=0):
    while not (report := advance(match, seat)).is_done:
        pass
    return report
