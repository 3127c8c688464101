import time
from datetime import timedelta
from unittest import mock

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from cassino_site.double_clicks import REMEMBERED
from cassino_site.models import SentForm
from game.engine.shuffle import shuffled_deck
from game.models import Match, Result, Status
from game.web.visitors import GUEST_COOKIE
from tests.matches import play_to
from tests.pages import Page, visit
from tests.races import another_tab, at_once

pytestmark = pytest.mark.django_db


def test_play_starts_a_classic_match_against_mina():
    client = Client(enforce_csrf_checks=True)
    page = visit(client, "/").press(client, "Play")
    match = Match.objects.get()
    assert page.path == f"/matches/{match.id}/"
    assert page.phase == "your-turn"
    assert len(page.values("data-card")) == 8
    assert [(seat.name, seat.level) for seat in match.seats.all()] == [
        ("Guest", ""),
        ("Mina", "casual"),
    ]


def test_looking_at_the_home_page_writes_nothing(client):
    with CaptureQueriesContext(connection) as queries:
        visit(client, "/")
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_guest_needs_only_a_year_long_cookie_to_resume(client, match):
    cookie = client.get("/").cookies[GUEST_COOKIE]
    assert (cookie["max-age"], cookie["httponly"]) == (timedelta(days=365).total_seconds(), True)
    reopened = Client()
    reopened.cookies[GUEST_COOKIE] = cookie.value
    assert match.get_absolute_url() in visit(reopened, "/").values("href")
    assert match.get_absolute_url() not in visit(Client(), "/").values("href")


def test_the_seal_in_the_form_and_the_players_cut_make_the_deck(client):
    home = visit(client, "/")
    home.press(client, "Play", cut="my lucky cut ♣")
    match = Match.objects.get()
    assert match.seal in home.values("data-seal")
    assert match.rounds.get().cards == shuffled_deck(match.secret, "my lucky cut ♣", 1)


@pytest.mark.parametrize("cut", ["a|b", "x" * 65, "nul\0"])
def test_a_bad_cut_starts_nothing(client, cut):
    response = client.post("/", {"cut": cut})
    assert response.status_code == 422
    assert "alert" in Page(response).values("role")
    assert not Match.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_double_click_on_play_starts_one_match(client):
    home = visit(client, "/")
    pages = at_once(*[lambda: home.press(another_tab(client), "Play")] * 4)
    assert {page.path for page in pages} == {Match.objects.get().get_absolute_url()}


def test_a_stale_form_starts_one_fresh_match(client):
    home = visit(client, "/")
    with mock.patch("time.time", return_value=time.time() + 86400):
        assert home.press(client, "Play").path == home.press(client, "Play").path
    assert Match.objects.get().seal not in home.values("data-seal")


@pytest.mark.parametrize("end", [play_to, Match.delete])
def test_an_id_starts_one_match_only(client, end):
    home = visit(client, "/")
    first = home.press(client, "Play")
    end(Match.objects.get())
    SentForm.objects.update(sent_at=timezone.now() - REMEMBERED)
    second = home.press(client, "Play")
    assert second.path != first.path
    assert second.phase == "your-turn"


def test_someone_elses_form_leads_to_a_match_of_ones_own(client):
    home = visit(client, "/")
    assert home.press(client, "Play").path != home.press(Client(), "Play").path


def test_restart_asks_first_and_then_acts_once(client, match):
    question = visit(client, match).press(client, "Restart")
    assert Match.objects.get().status == Status.LIVE
    paths = {question.press(client, "Restart match").path for _ in range(2)}
    assert paths == {Match.objects.get(status=Status.LIVE).get_absolute_url()}
    assert visit(client, match).phase == "match-over"


@pytest.mark.parametrize(("ply", "result"), [(47, ""), (48, Result.LOST)])
def test_leaving_after_the_first_round_is_a_loss(client, match, ply, result):
    play_to(match, ply)
    client.post(f"{match.get_absolute_url()}restart/")
    match.refresh_from_db()
    assert (match.status, match.seats.first().result) == (Status.ABANDONED, result)
