"""Choosing a game from another country, and settings that were stored before there were any."""

import pytest
from django.test import Client

from game.engine import Rules
from game.games import notes_on
from game.models import Match, RuleSet
from game.services.matches.starting import Entry
from game.services.rooms.lobby import find_opponent
from game.services.rooms.rule_sets import save_rules
from tests.audits import faults_in
from tests.matches import guest_of, play_to, start
from tests.pages import Page, visit
from tests.setup.test_new_match import change, open_panels, started, values_of

pytestmark = pytest.mark.django_db


def without_tradition(rules):
    return {name: value for name, value in rules.as_dict().items() if name != "tradition"}


def test_picking_a_tradition_drops_the_rules_that_it_decides(client):
    page = change(client, visit(client, "/new/"), game="spade", sweeps="off", full_captures="on")
    assert started(client, page, game="finnish").rules == Rules(
        tradition="finnish", full_captures=True
    )


def test_leaving_a_tradition_brings_back_the_american_game(client):
    page = change(client, visit(client, "/new/"), game="swedish")
    assert started(client, page, game="royal").rules == Rules(royal=True)


def test_a_tradition_keeps_its_name_and_its_seats_for_four(client):
    page = change(client, visit(client, "/new/?game=dominican"), partners="on")
    match = started(client, page)
    assert (match.game, notes_on(match.rules)) == ("dominican", ["partners"])
    assert "House rules:" not in page.text
    table = visit(client, match).text
    assert ("Two against two" in table, "House rules" in table) == (True, False)
    again = visit(client, "/new/")
    assert (open_panels(again), started(client, again).rules) == ([], match.rules)


def test_a_rule_that_the_tradition_decides_is_refused_where_it_stands(client):
    page = Page(client.post("/new/", {"game": "swedish", "royal": "on"}))
    assert "This game has its own rule for this." in page.text
    assert started(client, page, royal="off").rules == Rules(tradition="swedish")


def test_saved_rules_keep_their_tradition(client):
    rules = Rules(tradition="finnish", players=3, draw=True)
    saved = save_rules(player=guest_of(client), name="Mummo", rules=rules)
    page = visit(client, saved)
    assert "Finnish to 16" in page.text
    (link,) = (href for href in page.values("href") if href.endswith("/play/"))
    assert started(client, visit(client, link)).rules == rules


@pytest.mark.parametrize(
    ("languages", "games"),
    [
        ("sv-SE,en;q=0.8", ["swedish"]),
        ("en-GB,fi;q=0.9,sv;q=0.5", ["finnish"]),
        ("es-DO", ["dominican"]),
        ("es-MX,es;q=0.9", []),
        ("en,sv;q=0", []),
        ("¿;;", []),
    ],
)
def test_a_browser_is_offered_its_own_game_and_play_still_deals_classic(languages, games):
    client = Client(headers={"Accept-Language": languages})
    for path in ("/new/", "/"):
        page = visit(client, path)
        offered = [href for href in page.values("href") if href.startswith("/new/?game=")]
        assert offered == [f"/new/?game={game}" for game in games]
    for link, game in zip(offered, games, strict=True):
        assert values_of(visit(client, link))["game"] == game
    client.post("/", {"level": "casual"})
    assert Match.objects.get().rules == Rules()


def test_rules_that_were_saved_without_a_tradition_are_the_same_rules(client):
    player, rules = guest_of(client), Rules(royal=True)
    first = save_rules(player=player, name="Ours", rules=rules)
    RuleSet.objects.update(settings=without_tradition(rules))
    assert save_rules(player=player, name="Ours", rules=rules) == first


def test_a_table_that_was_listed_without_a_tradition_is_still_found(client):
    waiting = find_opponent(entry=Entry(guest_of(client, "Ann")))
    Match.objects.update(settings=without_tradition(Rules()))
    assert find_opponent(entry=Entry(guest_of(Client(), "Bea"))) == waiting


def test_a_match_that_was_stored_without_a_tradition_reads_as_before(client):
    match = play_to(start(guest_of(client), target=1)).match
    stored = without_tradition(match.rules)
    Match.objects.update(settings=stored)
    match.refresh_from_db()
    assert client.get(f"{match.get_absolute_url()}record.json").json()["rules"] == stored
    assert faults_in(match) == []
