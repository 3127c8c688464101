import pytest

from tests.matches import guest_of, start
from tests.releases.sites import old_site, site_in  # noqa: F401
from tests.users import make_user

# You hold the first hand and Mina the second, and the rest lie on the table.
DEAL = "8S 3H KD TD / 9C 2H 4D QS / 5H 3C 8D JC"


@pytest.fixture
def match(db, client):
    """A guest's match against Mina, at its first move."""
    return start(guest_of(client), deal=DEAL)


@pytest.fixture
def user(db):
    return make_user()
