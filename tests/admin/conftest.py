import pytest

from tests.matches import guest_with, play_to, start, won_by
from tests.users import make_user, player_of, signed_in


@pytest.fixture
def root(db):
    """A signed-in superuser."""
    return signed_in(make_user("root", is_staff=True, is_superuser=True))


@pytest.fixture
def completed(user):
    """One round, which the user has won and been paid for."""
    match = start(player_of(user), target=1)
    play_to(match, choose=won_by(0))
    return match


@pytest.fixture
def live(db):
    """A guest's match, three moves in."""
    match = start(guest_with("token"))
    play_to(match, 3)
    return match
