"""A second tab, an old form or an old link leads to the right match."""

import pytest
from django.test import Client
from django.urls import reverse

from game.models import Match, Status
from tests.matches import guest_of, play_to, share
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


def test_old_links_and_results_lead_on_to_the_current_table(client):
    friend = Client()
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
