"""Floods, outages and oversized requests get a quick, clear answer and change nothing."""

import sqlite3
from datetime import timedelta
from unittest import mock

import pytest
from django.db import OperationalError, connection
from django.db.models import F
from django.test import Client
from django.urls import reverse

from game.models import Match, Review, Round, Usage
from game.web import rate_limits
from tests.matches import guest_of, play_to, start
from tests.pages import Page, post, visit
from tests.users import sign_in, signed_in

MOVE = {"ply": 0, "card": "KD", "action": "trail"}

sqlite_only = pytest.mark.skipif(connection.vendor != "sqlite", reason="It uses SQLite's own file.")


def leave(allowed, limit):
    """Bring every count that exists to within a few uses of a limit."""
    Usage.objects.update(count=limit - allowed)


def test_a_person_may_start_only_so_many_matches_an_hour(db, client):
    client.post("/")
    leave(1, rate_limits.NEW_MATCHES.per_person)
    assert client.post("/").status_code == 302
    refused = client.post("/new/", {"game": "royal"})
    assert refused.status_code == 429
    assert "too many new matches for now. Try again in 60 min." in Page(refused).text
    assert Match.objects.count() == 2

    assert Client().post("/").status_code == 302, "a classmate at the same address still plays"
    Usage.objects.update(resets_at=F("resets_at") - timedelta(hours=1))
    assert client.post("/").status_code == 302


def test_new_cookies_do_not_escape_the_addresss_limit(db):
    Client().post("/")
    leave(0, rate_limits.NEW_MATCHES.per_address)
    assert Client().post("/").status_code == 429
    assert Client(REMOTE_ADDR="127.0.0.2").post("/").status_code == 302


def test_too_many_hints_leave_the_table_playable(client, match):
    post(client, match, "hint", ply=0)
    leave(0, rate_limits.HINTS.per_person)
    refused = post(client, match, "hint", ply=0)
    assert (refused.status_code, Page(refused).phase) == (429, "your-turn")
    assert "too many hints" in Page(refused).text
    assert Page(post(client, match, "move", **MOVE)).phase == "waiting"


def test_the_expert_rests_at_her_limit_and_plays_a_minute_later(db, client):
    match = start(guest_of(client), levels=("expert",) * 2, players=3)
    play_to(match, 1)
    post(client, match, "computer", ply=1)
    leave(0, rate_limits.EXPERT_MOVES.per_person)
    assert post(client, match, "computer", ply=1).status_code == 200, "a late request is free"

    refused = post(client, match, "computer", ply=2)
    assert (refused.status_code, match.moves.count()) == (429, 2)
    assert "will play within a minute" in refused.text
    Usage.objects.update(resets_at=F("resets_at") - timedelta(minutes=1))
    assert Page(post(client, match, "computer", ply=2)).phase == "your-turn"


def test_a_sixth_download_is_told_when_to_come_back(user):
    client = signed_in(user)
    answers = [client.get("/accounts/data.json") for _ in range(6)]
    assert [answer.status_code for answer in answers] == [200] * 5 + [429]
    assert "too many data downloads for now. Try again in 60 min." in answers[-1].text


def test_an_oversized_request_is_refused(client, match):
    response = post(client, match, "move", **MOVE, padding="x" * 70_000)
    assert response.status_code == 413
    assert not match.moves.exists()


def assert_is_a_calm_pause(response):
    assert (response.status_code, response["Retry-After"]) == (503, "2")
    assert "Your matches are safe" in Page(response).text


def test_an_outage_halfway_through_a_move_leaves_none_of_it(client, match):
    client.raise_request_exception = False
    play_to(match, 47)
    with mock.patch.object(Round, "save", side_effect=OperationalError):
        assert_is_a_calm_pause(post(client, match, "computer", ply=47))
    assert (match.moves.count(), Match.objects.get().version) == (47, 47)


def test_an_outage_while_middleware_reads_the_session(user):
    client = signed_in(user)
    client.raise_request_exception = False
    with mock.patch("django.contrib.sessions.backends.db.SessionStore.load") as load:
        load.side_effect = OperationalError
        assert_is_a_calm_pause(client.post("/"))


@sqlite_only
@pytest.mark.django_db(transaction=True)
def test_a_locked_database(client, match):
    client.raise_request_exception = False
    connection.cursor().execute("PRAGMA busy_timeout=20")
    rival = sqlite3.connect(connection.settings_dict["NAME"])
    rival.execute("BEGIN IMMEDIATE")
    try:
        assert_is_a_calm_pause(post(client, match, "move", **MOVE))
        assert_is_a_calm_pause(sign_in(client))
    finally:
        rival.close()
        connection.close()
    assert Page(post(client, match, "move", **MOVE)).phase == "waiting"


@sqlite_only
@pytest.mark.django_db(transaction=True)
def test_a_full_disk(client):
    client.raise_request_exception = False
    # SQLite reports reaching this size exactly as it reports a full disk.
    connection.cursor().execute("VACUUM")
    connection.cursor().execute("PRAGMA max_page_count=1")
    try:
        responses = (client.post("/") for _ in range(100))
        assert_is_a_calm_pause(next(r for r in responses if r.status_code != 302))
    finally:
        connection.close()
    assert not Match.objects.filter(rounds=None).exists()


def test_too_many_review_requests_grade_nothing_more(client, match):
    play_to(match)
    post(client, match, "review-work")
    graded = Review.objects.get().next_ply
    leave(0, rate_limits.REVIEWS.per_person)
    refused = post(client, match, "review-work")
    assert (refused.status_code, Review.objects.get().next_ply) == (429, graded)
    page = visit(client, reverse("review", args=[match.id]))
    assert refused["HX-Retarget"].removeprefix("#") in page.values("id")
