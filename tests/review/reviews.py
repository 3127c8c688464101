"""Finished matches with reviews, for tests."""

from django.urls import reverse

from game import services
from game.pages.review.presenters import Report
from game.services.reviews import advance_review
from tests.matches import play, sitting_of

# For the deal in `conftest.py`. The first gives Big Cassino away.
TRAILS = ["trail TD", "trail QS", "trail KD", "trail 2H", "trail 3H", "trail 4D"]
# The same hands. Here that first trail passes up five points, so any expert calls it a blunder.
SWEEP_ON_OFFER = "8S 3H KD TD / 9C 2H 4D QS / AS AH 8D TS"


def url(match, name="review", *args):
    return reverse(name, args=[match.id, *args])


def abandon(match, *moves):
    """Play these moves, and then end the match."""
    play(match, *moves)
    services.close_match(sitting=sitting_of(match))
    match.refresh_from_db()
    return match


def advance(match, seat=0):
    sitting = sitting_of(match)
    seat = sitting.seats[seat]
    return Report(sitting, seat, advance_review(sitting=sitting, seat=seat))


def reviewed(match, seat=0):
    while not (report := advance(match, seat)).is_done:
        pass
    return report
