import os
import random
from datetime import UTC, datetime
from pathlib import Path
from threading import current_thread, main_thread

import pytest
from django.core.cache import cache
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.test import Client

from game.models import Room
from game.pages.rooms.presenters.lobby import _common
from tests.alerts.push import push  # noqa: F401
from tests.matches import guest_of, start
from tests.releases.sites import old_site, site_in  # noqa: F401
from tests.users import make_user

# You hold the first hand and Mina the second, and the rest lie on the table.
DEAL = "8S 3H KD TD / 9C 2H 4D QS / 5H 3C 8D JC"

SLOW_FOLDERS = {Path(__file__).with_name(name) for name in ("browser", "fuzzing")}
# `make test` plays at the table in a browser, and leaves the other browser tests to `-m slow`.
NOT_SLOW = {"test_table.py", "test_webkit.py", "screenshot.py"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent in SLOW_FOLDERS and item.path.name not in NOT_SLOW:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def _seeded(request, monkeypatch):
    """Ids, secrets, cuts and tokens all follow from the test's name, so a failure repeats."""
    random.seed(request.node.nodeid)
    tests, servers = (random.Random(f"{request.node.nodeid} {number}") for number in (1, 2))

    def urandom(size):
        """When another thread draws must not change what the test's own is given."""
        return (tests if current_thread() is main_thread() else servers).randbytes(size)

    # `uuid` asks `os`, and `secrets` asks `random`, which holds the function under its own name.
    monkeypatch.setattr(os, "urandom", urandom)
    monkeypatch.setattr(random, "_urandom", urandom)


@receiver(pre_save, sender=Room)
def _date_the_lobby(instance, **kwargs):
    """Its tables' secrets follow from when it was made."""
    if instance.is_lobby:
        instance.created_at = datetime(2026, 1, 1, tzinfo=UTC)
        # That date is also what tells one lobby's cached lists from another's.
        _common.cache_clear()


@pytest.fixture(autouse=True)
def _no_limit_outlasts_its_test(request):
    """The cache's table is no model's, so Django doesn't empty it after a test that commits."""
    marker = request.node.get_closest_marker("django_db")
    commits = {"transactional_db", "live_server"} & set(request.fixturenames)
    if not (commits or (marker and marker.kwargs.get("transaction"))):
        yield
        return
    request.getfixturevalue("transactional_db")
    yield
    cache.clear()


@pytest.fixture
def match(db, client):
    """A guest's match against Mina, at its first move."""
    return start(guest_of(client), deal=DEAL)


@pytest.fixture
def user(db):
    return make_user()


@pytest.fixture
def friend():
    """A second browser."""
    return Client()


@pytest.fixture
def spanish():
    return Client(headers={"Accept-Language": "es-DO,es;q=0.9,en;q=0.8"})
