"""The queries behind the requests that a match is made of. Savepoints are the test's own."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.matches import play_to
from tests.pages import post, visit


def queries_for(request):
    with CaptureQueriesContext(connection) as captured:
        assert request().status_code == 200
    return [query["sql"].split()[0] for query in captured if "SAVEPOINT" not in query["sql"]]


@pytest.mark.parametrize(("name", "ply"), [("move", 0), ("computer", 1), ("computer", 48)])
def test_a_move_reads_four_times_and_writes_twice(client, match, name, ply):
    play_to(match, ply)
    if ply == 48:
        post(client, match, "next-round", ply=48)
    made = queries_for(lambda: post(client, match, name, ply=ply, card="KD", action="trail"))
    assert made == ["SELECT"] * 4 + ["UPDATE", "INSERT"]


def test_a_preview_needs_no_query(client, match):
    url = visit(client, match).preview_url
    assert queries_for(lambda: client.get(url, {"card": "KD"})) == []
    assert client.get(url.replace("/0-", "/1-")).status_code == 404
