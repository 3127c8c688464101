"""The queries behind the requests that a match is made of. Savepoints are the test's own."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.matches import play_to
from tests.pages import post, visit


def queries_for(request):
    with CaptureQueriesContext(connection) as captured:
        assert request().status_code == 200
    return [query["sql"] for query in captured if "SAVEPOINT" not in query["sql"]]


@pytest.mark.parametrize(("name", "ply"), [("move", 0), ("computer", 1), ("computer", 48)])
def test_a_move_takes_at_most_six_queries(client, match, name, ply):
    play_to(match, ply)
    if ply == 48:
        post(client, match, "next-round", ply=48)
    made = queries_for(lambda: post(client, match, name, ply=ply, card="KD", action="trail"))
    assert match.moves.count() == ply + 1
    assert len(made) <= 6


def test_a_preview_needs_no_query(client, match):
    page = visit(client, match)
    assert queries_for(lambda: page.preview(client, card="KD")) == []


def test_a_preview_needs_an_honest_token(client, match):
    page = visit(client, match)
    token = json.loads(page.values("hx-vals")[0])["token"]
    assert page.preview(client, token=f"1{token[1:]}").status_code == 404
