"""The list of a visitor's matches, and one that is damaged."""

import pytest
from django.test import Client

from game.models import Match, Move, Round, Status
from tests.matches import guest_of, play_to, share, start
from tests.pages import Page, post, visit
from tests.users import download, player_of, sign_up, signed_in

pytestmark = pytest.mark.django_db


def listed(client, path="/matches/"):
    addresses = set(visit(client, path).values("href"))
    return {match for match in Match.objects.all() if match.get_absolute_url() in addresses}


def test_a_guest_finds_every_match_of_their_own(client):
    player = guest_of(client)
    own = [start(player, levels=(level,), target=1) for level in ("beginner", "expert") * 3]
    play_to(own[0])
    start(guest_of(Client()))
    assert listed(client) == set(own)
    assert "against Mina (expert)" in visit(client, "/matches/").text
    assert "/matches/" in visit(client, "/").values("href")


def test_an_unwanted_match_is_dropped_after_one_question(client, match):
    question = visit(client, "/matches/").press(client, "Drop")
    assert "nobody wins or loses" in question.text
    assert listed(client) == {match}
    for _ in range(2):
        assert question.press(client, "Drop the match").path == "/matches/"
    assert listed(client) == set()


def test_dropping_dodges_no_loss_and_no_other_player(client, match):
    play_to(match, 48)
    shared = share(guest_of(client), guest_of(Client()))
    for one in (match, shared):
        post(client, one, "drop")
    assert "Lost" in visit(client, "/matches/").text
    assert Match.objects.get(id=shared.id).status == Status.LIVE


def test_a_table_closed_before_its_deal_is_in_no_history(user):
    client = signed_in(user)
    post(client, share(player_of(user)), "withdraw")
    assert listed(client) == listed(client, "/accounts/profile/") == set()


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Move.objects.filter(ply=0).update(notation="nonsense"),
        lambda: Move.objects.filter(ply=0).update(notation="trail 9C"),
        lambda: Move.objects.filter(ply=0).delete(),
        lambda: Round.objects.update(deck="AS"),
        lambda: Round.objects.all().delete(),
        lambda: Match.objects.update(settings={"players": 9}),
    ],
)
def test_a_damaged_match_says_so_and_can_be_dropped(client, match, damage):
    play_to(match, 4)
    damage()
    page = Page(client.get(match.get_absolute_url()))
    assert "This match is damaged" in page.text
    assert post(client, match, "hint", ply=4)["HX-Refresh"] == "true"
    assert listed(client) == listed(client, "/") == {match}
    visit(client, "/matches/").press(client, "Drop").press(client, "Drop the match")
    assert Match.objects.get().is_over


def test_a_damaged_match_spoils_no_other_page(client, match):
    damaged = start(guest_of(client), target=1)
    play_to(damaged)
    damaged.rounds.update(deck="AS AS xx")
    assert "Fair deal" in visit(client, f"{match.get_absolute_url()}fair-deal/").text


def test_a_damaged_match_bars_neither_signing_up_nor_the_download(client):
    play_to(start(guest_of(client), target=1))
    Match.objects.update(settings={"players": 9})
    sign_up(client)
    data = download(client)
    assert [match["record"] for match in data["matches"]] == [None]
