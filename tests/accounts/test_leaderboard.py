import pytest
from django.test import Client

from accounts.models import User
from accounts.profile.services import clear_name
from accounts.ratings import leaderboard
from tests.accounts.ratings import give_rating, leave, rated
from tests.pages import Page, visit
from tests.users import make_user, signed_in

pytestmark = pytest.mark.django_db


def listed(name, mu, sigma=100, **fields):
    return give_rating(make_user(name, **{"is_on_leaderboard": True} | fields), mu, sigma)


def rows(viewer=None):
    return [(row.place, row.user.username) for row in leaderboard.leaderboard_for(viewer)]


def test_it_lists_only_established_players_who_asked():
    give_rating(listed("fallen", 1900), 1100)
    listed("best", 1500)
    listed("level", 1499.8)
    listed("shy", 1800, is_on_leaderboard=False)
    listed("suspended", 1800, is_active=False)
    give_rating(listed("uncertain again", 1800), 1800, sigma=151)
    make_user("unrated", is_on_leaderboard=True)
    assert rows() == [(1, "best"), (1, "level"), (3, "fallen")]


def test_a_cleared_name_is_not_shown():
    clear_name(user=(user := listed("rude", 1500)))
    text = visit(Client(), "/leaderboard/").text
    assert f"Player {user.pk}" in text
    assert "rude" not in text


def test_a_player_below_the_top_sees_their_own_place_and_is_told_that_nobody_else_does():
    users = User.objects.bulk_create(
        User(username=f"p{n}", username_key=f"p{n}", is_on_leaderboard=True) for n in range(1, 103)
    )
    first, *_, hundredth, below, last = (give_rating(one, 1500 - n) for n, one in enumerate(users))
    top = [(n, f"p{n}") for n in range(1, 101)]
    assert (rows(), rows(first), rows(make_user("eve"))) == (top, top, top)
    assert rows(last) == [*top, (102, "p102")]

    for where in ("/leaderboard/", "/accounts/manage/"):
        for user, is_seen in ((hundredth, True), (below, False)):
            text = visit(signed_in(user), where).text
            assert ("Anyone can see" in text, "only you can see" in text) == (is_seen, not is_seen)
    joined = signed_in(below).post("/leaderboard/listing/", {"is_listed": "yes"}, follow=True)
    assert "You will be on the leaderboard once your rating is high enough." in Page(joined).text


def test_a_win_that_did_not_count_is_not_among_a_players_matches(user):
    leave(rated(user, listed("bea", 1300)))
    assert [(row.points, row.matches) for row in leaderboard.leaderboard_for(None)] == [(1300, 1)]


@pytest.mark.parametrize("where", ["/leaderboard/", "/accounts/manage/"])
def test_joining_and_leaving(user, where):
    client = signed_in(give_rating(user, 1300))
    page = visit(client, where)
    for _double_click in range(2):
        assert "You are on the leaderboard." in page.press(client, "Join the leaderboard").text
    assert rows() == [(1, "ada")]
    visit(client, where).press(client, "Leave the leaderboard")
    assert rows() == []


def test_a_provisional_player_is_told_to_wait(user):
    client = signed_in(user)
    page = visit(client, "/leaderboard/").press(client, "Join the leaderboard")
    assert "once your rating is established" in page.text
    assert "Nobody is listed yet." in page.text


def test_only_a_users_own_clear_choice_lists_them(user):
    address, client = "/leaderboard/listing/", signed_in(user)
    assert Client().post(address, {"is_listed": "yes"}).url.startswith("/accounts/login/")
    assert client.get(address, {"is_listed": "yes"}).url == "/leaderboard/"
    assert "nothing was changed" in Page(client.post(address, {"is_listed": 2}, follow=True)).text
    assert not User.objects.get().is_on_leaderboard
