"""What a plate shows of a person: their portrait and, at a rated table, their rating."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from accounts.profile.services import delete_account
from game.models import Match, Seat
from game.pages.table.presenters.onlooking import watched_table_of
from tests.accounts.ratings import give_rating, rated
from tests.matches import guest_of, play_to, share, start, state_of
from tests.pages import visit
from tests.users import make_user, player_of, sign_in, sign_up, signed_in

pytestmark = pytest.mark.django_db


def choose(client, portrait):
    assert client.post(reverse("preferences"), {"portrait": portrait}).status_code == 302


def portraits_at(client, match):
    """The others', and then the viewer's."""
    markup = visit(client, match).markup
    return re.findall(r'class="plate__avatar">.*?href="#([-a-z]+)"', markup)


def play_now(client):
    visit(client, "/").press(client, "Play")
    return Match.objects.latest("created_at")


def test_people_who_have_not_chosen_look_different(client):
    match = share(guest_of(client), *(guest_of(Client()) for _ in range(3)), players=4)
    assert len(set(portraits_at(client, match))) == 4


@pytest.mark.parametrize("has_account", [False, True])
def test_a_portrait_chosen_beforehand_comes_to_the_table(has_account):
    client = signed_in(make_user()) if has_account else Client()
    choose(client, "QS")
    assert portraits_at(client, play_now(client)) == ["portrait-mina", "queen-spades"]


def test_the_others_see_a_new_portrait_at_their_next_poll(client):
    other = Client()
    match = share(guest_of(client), guest_of(other))
    choose(client, "KH")
    poll = other.get(f"{match.get_absolute_url()}poll/?version={match.version}")
    assert poll.status_code == 200
    assert portraits_at(other, match)[0] == "king-hearts"


def test_one_chosen_at_the_result_shows_there_and_in_the_rematch(client):
    match = start(guest_of(client), target=1)
    play_to(match)
    choose(client, "JC")
    assert portraits_at(client, match)[-1] == "jack-clubs"
    visit(client, match).press(client, "Rematch")
    assert portraits_at(client, state_of(match).match.rematch)[-1] == "jack-clubs"


def test_signing_up_keeps_it_and_signing_in_brings_the_accounts(client):
    choose(client, "KD")
    match = play_now(client)
    sign_up(client)
    assert portraits_at(client, match)[-1] == "king-diamonds"
    elsewhere = Client()
    match = play_now(elsewhere)
    sign_in(elsewhere)
    assert portraits_at(elsewhere, match)[-1] == "king-diamonds"


def test_only_a_court_is_accepted(client):
    client.cookies["preferences"] = "portrait=5H"
    play_now(client)
    choose(client, "TD")
    assert set(Seat.objects.values_list("portrait", flat=True)) == {""}


@pytest.mark.parametrize("ply", [1, None])
def test_it_goes_with_a_deleted_account(client, ply):
    user = make_user(preferences={"portrait": "QH"})
    match = share(user.player, guest_of(client), target=1)
    play_to(match, ply)
    assert portraits_at(client, match)[0] == "queen-hearts"
    delete_account(user=user)
    assert not match.seats.exclude(portrait="").exists()


def test_a_rated_table_shows_both_ratings_to_its_players_alone():
    ada = give_rating(make_user(), 1432)
    match = rated(ada, make_user("bea"))
    text = visit(signed_in(ada), match).text
    assert ("You rating 1432" in text, "bea rating 1200" in text) == (True, True)
    assert [plate.rating for plate in watched_table_of(state_of(match)).plates] == [None, None]


def test_mina_has_her_levels_rating_and_an_unrated_table_has_none():
    ada = make_user()
    client = signed_in(ada)
    assert "Mina rating 1390" in visit(client, rated(ada, "strong")).text
    assert "rating 1" not in visit(client, start(player_of(ada))).text
