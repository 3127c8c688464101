"""Rated matches for tests."""

from django.utils import timezone

from accounts.models import RatingChange
from game.services.matches.joining import join_match
from game.services.matches.resigning import drop_match, resign
from game.services.matches.starting import OPEN, Entry, Setup, start_match
from tests.matches import let_pass, play_to, state_of
from tests.users import player_of


def start_rated(user, level="casual"):
    return start_match(entry=Entry(player_of(user)), setup=Setup(levels=(level,), is_rated=True))


def rated(user, against="casual"):
    """A rated match that has been dealt, against a level or another user."""
    if isinstance(against, str):
        return start_rated(user, against)
    match = start_rated(user, OPEN)
    # A field's default reads the real clock, which a test may have left behind.
    let_pass(match, seconds=0)
    join_match(state=state_of(match), entry=Entry(player_of(against)))
    return match


def leave(match, seat=0):
    state = state_of(match)
    seat = state.seats[seat]
    if state.match.is_shared:
        resign(state=state, seat=seat, by=seat)
    else:
        drop_match(state=state, seat=seat)
    return match


def after_a_round(match):
    play_to(match, 48)
    return match


def give_rating(user, mu, sigma=100):
    """Without the matches that would lead to it, so `verify` would object."""
    RatingChange.objects.create(
        user=user,
        number=user.rating_changes.count() + 1,
        result="won",
        opponent_mu=mu,
        opponent_sigma=0,
        mu_before=mu,
        sigma_before=sigma,
        mu=mu,
        sigma=sigma,
        created_at=timezone.now(),
    )
    return user
