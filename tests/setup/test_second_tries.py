"""A second tab, an old form or an old link leads to the right match."""

import pytest
from django.test import Client
from django.urls import reverse

from game.models import Match, Status
from tests.matches import guest_of, play_to, share, start, won_by
from tests.pages import Page, post, visit
from tests.races import another_tab, at_once
from tests.users import player_of

pytestmark = pytest.mark.django_db


@pytest.mark.django_db(transaction=True)
def test_restart_in_several_tabs_deals_one_match(client, match):
    *early, late = [visit(client, match).press(client, "Restart") for _ in range(4)]
    pages = at_once(
        *[lambda q=question: q.press(another_tab(client), "Restart match") for question in early]
    )
    assert (len({page.path for page in pages}), Match.objects.count()) == (1, 2)

    third = pages[0].press(client, "Restart").press(client, "Restart match")
    assert late.press(client, "Restart match").path == third.path


def test_one_form_sent_with_other_choices_starts_the_other_match(client):
    form = visit(client, "/new/")
    games = ["royal", "partnership", "partnership", "royal"]
    paths = [form.press(client, "Start match", game=game).path for game in games]
    assert paths == [Match.objects.get(game=game).get_absolute_url() for game in games]
    home = visit(client, "/")
    assert home.press(client, "Play").path != home.press(client, "Play", level="expert").path


def test_old_links_and_results_lead_on_to_the_current_table(client, friend):
    first = share(guest_of(client, "Ann"), guest_of(friend, "Bob"), target=1)
    invitation = reverse("join", args=[first.id])
    play_to(first)
    for browser in (client, friend):
        visit(browser, first).press(browser, "Rematch")
    second = Match.objects.get(status=Status.LIVE)
    assert visit(friend, invitation).path == second.get_absolute_url()
    play_to(second)
    assert visit(friend, invitation).path == second.get_absolute_url()

    third = visit(client, second).press(client, "Rematch")
    assert visit(friend, invitation).path == f"{third.path}join/"
    old_result = visit(friend, first)
    assert "Ann offers a rematch" in old_result.text
    assert old_result.press(friend, "Rematch").path == third.path
    assert Match.objects.get(status=Status.LIVE).seal in old_result.values("data-seal")


@pytest.mark.parametrize("method", ["get", "post"])
def test_an_invitation_says_why_it_has_no_seat(client, user, method):
    def answer(match):
        response = getattr(Client(), method)(reverse("join", args=[match.id]))
        assert response.status_code == 409
        return Page(response).text

    filled, called_off = share(guest_of(client)), share(guest_of(client))
    post(client, filled, "fill")
    post(client, called_off, "withdraw")
    assert "gave the open seats to the computer" in answer(filled)
    assert "called off" in answer(called_off)
    assert "sign in to return to it" in answer(share(guest_of(client), player_of(user)))


def finished_pair(client, friend, **settings):
    match = share(guest_of(client, "Ann"), guest_of(friend, "Bob"), target=1, **settings)
    play_to(match)
    return match


def test_an_old_invitation_gives_a_stranger_no_seat_in_the_rematch(client):
    first = finished_pair(client, Client())
    visit(client, first).press(client, "Rematch")
    assert Client().get(reverse("join", args=[first.id])).status_code == 409


def test_the_invitation_to_a_withdrawn_rematch_leads_to_the_next_offer(client, friend):
    first = finished_pair(client, friend)
    withdrawn = visit(client, first).press(client, "Rematch")
    withdrawn.press(client, "Leave").press(client, "Leave the table")
    offered = visit(client, first).press(client, "Rematch")
    assert visit(friend, f"{withdrawn.path}join/").path == f"{offered.path}join/"


def test_someone_left_out_of_a_rematch_does_not_divert_its_players_links(client, friend):
    first = finished_pair(client, friend)
    begun = visit(client, first).press(client, "Rematch").press(client, "Fill")
    visit(friend, first).press(friend, "Rematch")
    assert visit(client, reverse("join", args=[first.id])).path == begun.path


def test_a_stale_result_finds_the_match_that_it_asks_for(client):
    match = start(guest_of(client), target=1)
    play_to(match, choose=won_by(0))
    result = visit(client, match)
    current = (
        result.press(client, "Rematch").press(client, "Restart").press(client, "Restart match")
    )
    assert result.press(client, "Rematch").path == current.path
    assert "Mina dealer strong" in result.press(client, "Try Strong").text
