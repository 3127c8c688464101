import re

import pytest
from django.utils import timezone

from game.lessons import lessons
from game.services.learning.daily import try_daily_deal
from tests.matches import guest_of, guest_with, play_to, share, start, won_by
from tests.pages import post, visit

pytestmark = pytest.mark.django_db


def test_a_stranger_gets_the_introduction_and_a_returning_player_does_not(client):
    page = visit(client, "/")
    assert "New to Cassino?" in page.text
    assert page.press(client, "Play").phase == "your-turn"
    page = visit(client, "/")
    assert "New to Cassino?" not in page.text
    assert page.text.index("Resume") < page.text.index("Daily deal") < page.text.index("Casual")


@pytest.mark.parametrize(
    ("winner", "ply", "words"),
    [(0, 30, "First round"), (0, 48, r"You lead \d+–0"), (1, 48, r"You are behind 0–\d+")],
)
def test_resume_says_who_is_ahead_once_a_round_is_scored(client, winner, ply, words):
    play_to(start(guest_of(client), target=99), ply, choose=won_by(winner))
    assert re.search(f" · {words}", visit(client, "/").text)


@pytest.mark.parametrize("ply", [48, 49, 90])
def test_resume_gives_the_score_that_the_table_does(client, ply):
    match = start(guest_of(client), target=99)
    play_to(match, ply)
    scores = re.findall(r"<b>(\d+)</b> <small>point", visit(client, match).markup)
    for address in ("/", "/matches/"):
        assert f"{scores[-1]}–{scores[0]}" in visit(client, address).text


@pytest.mark.parametrize(("ply", "is_awaited"), [(0, 1), (1, 0), (2, 1), (48, 1), (49, 1), (50, 0)])
def test_a_table_says_when_others_are_waiting_for_you(client, ply, is_awaited):
    match = share(guest_of(client), guest_with("b")._replace(name="Bea"), target=99)
    play_to(match, ply)
    for address in ("/", "/matches/"):
        assert visit(client, address).text.count("Your turn against Bea") == is_awaited


def test_such_tables_come_before_any_number_of_newer_matches(client):
    share(guest_of(client), guest_with("b"))
    for _ in range(4):
        start(guest_of(client))
    text = visit(client, "/").text
    assert (text.index("Your turn") < text.index("Resume"), text.count("Resume")) == (True, 1)


def test_a_rematch_offer_is_shown_until_it_is_taken(client, friend):
    match = share(guest_of(client), guest_of(friend, "Bea"), target=1)
    play_to(match)
    post(friend, match, "rematch")
    assert "Bea offers a rematch" in visit(client, "/").text
    assert "offers a rematch" not in visit(friend, "/").text
    post(client, match, "rematch")
    assert "offers a rematch" not in visit(client, "/").text


def test_the_last_result_leads_to_its_review_and_a_win_to_the_next_level(client):
    match = start(guest_of(client), target=1)
    play_to(match, choose=won_by(0))
    page = visit(client, "/")
    assert page.press(client, "Review").path == f"{match.get_absolute_url()}review/"
    assert "Take on Mina at her strong level" in page.text
    assert "You play Mina (strong)" in visit(client, "/new/?level=strong").text


def test_a_loss_suggests_the_first_lesson_not_done(client):
    play_to(start(guest_of(client), target=1), choose=won_by(1))
    first, second, *_ = lessons().values()
    client.cookies["lessons"] = f"{first.slug}=1"
    assert f"Take the lesson “{second.title}”" in visit(client, "/").text


def test_todays_deal_has_one_line_whatever_its_state(client):
    match = try_daily_deal(player=guest_of(client), day=timezone.localdate())
    assert visit(client, "/").text.count("Resume") == 1
    play_to(match)
    text = visit(client, "/").text
    assert ("Daily deal: margin" in text, "against" in text) == (True, False)


def test_its_cost_does_not_grow_with_the_matches(client, django_assert_max_num_queries):
    for _ in range(8):
        start(guest_of(client))
    with django_assert_max_num_queries(14):
        visit(client, "/")
