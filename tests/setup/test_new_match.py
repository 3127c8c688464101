from dataclasses import replace

import pytest
from django.test import Client

from game import mina
from game.engine import PRESETS, Rules
from game.models import Match, Status, Usage
from game.pages.setup.new_match.rules import RULE_NAMES, field_values
from tests.pages import HTMX, Page, play_with_forms, visit

pytestmark = pytest.mark.django_db


def start_match(client, **choices):
    return visit(client, "/new/").press(client, "Start match", **choices)


def values_of(page):
    """What a browser would send for the page's fields."""
    values, name = {}, None
    for element in page.elements:
        name = element.get("name", name)
        is_typed = element["tag"] == "input" and element["type"] in ("hidden", "number")
        if is_typed or "checked" in element or "selected" in element:
            values[name] = element.get("value", "on")
    return values


def change(client, page, **changes):
    return Page(client.get("/new/redraw/", values_of(page) | changes, headers=HTMX))


def started(client, page, **changes):
    assert client.post("/new/", values_of(page) | changes).status_code == 302
    return Match.objects.latest("created_at")


def remembering(client, cookie, path="/new/"):
    client.cookies["last_new_match"] = cookie
    return visit(client, path)


def open_panels(page):
    return [e["class"] for e in page.elements if e["tag"] == "details" and "open" in e]


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.slow
def test_a_whole_match_of_every_game_over_http(preset):
    client = Client(enforce_csrf_checks=True)
    levels = dict.fromkeys(["seat_1", "seat_2", "seat_3"], "beginner")
    page = start_match(client, game=preset, **levels)
    match = Match.objects.get()
    assert (match.rules, match.game) == (PRESETS[preset], preset)
    assert "data-suggested" in page.press(client, "Hint").markup

    page = visit(client, match)
    # Classic is played as a browser without JavaScript would, and the others as htmx does.
    if preset != "classic":
        client.defaults["HTTP_HX_REQUEST"] = "true"
    play_with_forms(client, page, match)
    match.refresh_from_db()
    assert match.status == Status.COMPLETED
    assert match.get_game_display() in page.text


@pytest.mark.parametrize("level", mina.LEVELS)
def test_the_home_page_offers_each_level_and_remembers_it(client, level):
    assert visit(client, "/").selected == {"casual"}
    visit(client, "/").press(client, "Play", level=level)
    assert Match.objects.get().seats.last().level == level
    assert visit(client, "/").selected == {level}


def test_house_rules_override_the_game_and_are_named(client):
    page = start_match(
        client, game="royal", spades="each", sweeps="off", players="3", seat_2="expert"
    )
    match = Match.objects.get()
    assert match.rules == Rules(royal=True, spades="each", sweeps=False, players=3, target=61)
    assert [(seat.name, seat.level) for seat in match.seats.all()[1:]] == [
        ("Mina", "casual"),
        ("Otto", "expert"),
    ]
    assert "House game to 61 House rules: royal, spades 1 each, no sweeps" in page.text


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"game": "partnership", "players": "3"}, "Partners need exactly four players"),
        ({"game": "classic", "partners": "on"}, "Partners need exactly four players"),
        ({"game": "classic", "target": "501"}, "less than or equal to 500"),
        ({"game": "classic", "seat_1": "open", "name": "mina"}, "too like a name"),
    ],
)
def test_an_impossible_mix_names_its_cause_and_keeps_the_choices(client, choices, cause):
    page = Page(client.post("/new/", choices))
    assert cause in page.text
    assert choices["game"] in page.selected
    assert not Match.objects.exists()


@pytest.mark.parametrize("preset", PRESETS)
def test_every_rule_shows_its_real_value(client, preset):
    page = change(client, visit(client, "/new/"), game=preset)
    assert {name: values_of(page)[name] for name in RULE_NAMES} == field_values(
        PRESETS[preset].as_dict()
    )


@pytest.mark.parametrize("is_redrawn", [True, False])
@pytest.mark.parametrize(
    ("before", "changes", "rules"),
    [
        ({}, {"game": "royal"}, Rules(royal=True)),
        ({}, {"game": "spade", "draw": "on"}, Rules(spades="pips", draw=True, target=121)),
        ({}, {"game": "royal", "target": "11"}, Rules(royal=True, target=11)),
        ({}, {"spades": "each"}, Rules(spades="each", target=61)),
        ({}, {"partners": "on"}, PRESETS["partnership"]),
        ({"game": "partnership"}, {"players": "3"}, Rules(players=3)),
        ({"players": "3"}, {"game": "classic"}, Rules()),
        ({"game": "royal", "players": "3"}, {"game": "royal"}, Rules(royal=True)),
        ({"target": "11"}, {"game": "royal"}, Rules(royal=True)),
        ({"target": "11"}, {"spades": "each"}, Rules(spades="each", target=11)),
        ({"target": "11"}, {"target": ""}, Rules()),
        ({"game": "spade"}, {"target": "21"}, Rules(spades="pips", target=21)),
        ({"sweeps": "off"}, {"game": "draw"}, Rules(draw=True, sweeps=False)),
        ({"game": "partnership", "players": "3"}, {"game": "draw"}, Rules(draw=True)),
        ({"game": "partnership", "players": "3"}, {"partners": "off"}, Rules(players=3)),
    ],
)
def test_a_change_means_the_same_with_or_without_a_redraw(
    client, before, changes, rules, is_redrawn
):
    page = change(client, visit(client, "/new/"), **before)
    if is_redrawn:
        page, changes = change(client, page, **changes), {}
        assert f" to {rules.target} " in page.text
    assert started(client, page, **changes).rules == rules


@pytest.mark.parametrize(
    ("changes", "summary"),
    [
        ({"seat_1": "expert"}, "Classic to 21 Classic You play Mina (expert)."),
        ({"seat_1": "open", "sweeps": "off"}, "You play a friend. House rules: no sweeps."),
        ({"game": "three-handed", "seat_1": "open"}, "You play a friend and Mina."),
        ({"game": "four-handed"}, "You play Mina, Otto and Pia."),
        ({"game": "partnership"}, "You and Otto play Mina and Pia."),
        ({"partners": "on", "seat_1": "open", "seat_3": "open"}, "You and Mina play two friends."),
        ({"target": "0"}, "A choice above needs correcting."),
    ],
)
def test_the_summary_says_who_plays_what(client, changes, summary):
    assert change(client, visit(client, "/new/"), **changes).text.endswith(summary)


def test_an_invitation_does_not_wait_in_a_seat_out_of_sight(client):
    page = change(client, visit(client, "/new/"), game="three-handed", seat_2="open")
    page = change(client, page, game="classic")
    assert started(client, page, game="three-handed").status == Status.LIVE


def test_a_redraw_counts_for_nothing_and_has_no_ticket(client):
    page = change(client, visit(client, "/new/"), game="royal")
    assert not page.values("data-seal")
    assert not Usage.objects.exists()
    assert "last_new_match" not in client.cookies


@pytest.mark.parametrize(
    ("sent", "rules"),
    [
        ({"game": "spade"}, PRESETS["spade"]),
        ({"game": "royal", "royal": "off"}, Rules()),
        ({"game": "classic", "spades": "each", "players": "3"}, Rules(spades="each", players=3)),
        ({"game": "spade", "target": "21"}, Rules(spades="pips", target=21)),
    ],
)
def test_posted_rules_override_the_games_own(client, sent, rules):
    client.post("/new/", dict.fromkeys(RULE_NAMES, "") | {"seat_1": "open"} | sent)
    match = Match.objects.get()
    assert (match.rules, match.status) == (rules, Status.WAITING)


@pytest.mark.parametrize("game", ["classic", "spade", "partnership"])
def test_the_last_match_is_offered_again(client, game):
    start_match(client, game=game, sweeps="off", target="30", seat_1="strong")
    page = visit(client, "/new/")
    assert open_panels(page) == ["house-rules"]
    match = started(client, page)
    assert match.rules == replace(PRESETS[game], sweeps=False, target=30)
    assert match.seats.get(number=1).level == "strong"


@pytest.mark.parametrize(
    ("cookie", "game", "rules"),
    [
        ("game=classic&players=3&seat_2=open", "classic", Rules()),
        ("game=royal&seat_1=open&hints_allowed=True&idle_limit=300", "royal", Rules(royal=True)),
        ("game=royal&spades=each", "house", Rules(royal=True, spades="each")),
        ("game=house&royal=on&players=4&partners=on&target=9", "royal", Rules(royal=True)),
        ("game=partnership&players=3", "partnership", PRESETS["partnership"]),
        ("game=gone&target=999&sweeps=off&name=mina&seat_1=x", "classic", Rules(sweeps=False)),
    ],
)
def test_remembering_brings_no_surprise(client, cookie, game, rules):
    page = remembering(client, cookie)
    assert values_of(page)["game"] == game
    match = started(client, page)
    assert (match.rules, match.status) == (rules, Status.LIVE)


def test_inviting_a_friend_opens_one_seat(client):
    page = remembering(client, "game=three-handed&seat_2=open&name=Ann", "/new/?friend")
    assert "Ann" in page.values("value")
    assert [seat.is_open for seat in started(client, page).seats.all()] == [False, True, False]


@pytest.mark.parametrize(
    ("choices", "panels"),
    [
        ({"target": "501"}, ["house-rules"]),
        ({"game": "partnership", "players": "3"}, ["house-rules"]),
        ({"cut": "a|b"}, ["cut"]),
        ({"name": "mina"}, []),
    ],
)
def test_an_error_opens_its_panel(client, choices, panels):
    page = start_match(client, **choices)
    assert "alert" in page.values("role")
    assert open_panels(page) == panels


def test_a_refused_cut_comes_back_only_under_its_own_seal(client):
    page = visit(client, "/new/")
    refused = page.press(client, "Start match", target="0", cut="mine")
    assert refused.values("data-seal") == page.values("data-seal")
    assert "mine" in refused.values("value")

    refused = page.press(client, "Start match", target="0", cut="mine", ticket="spoiled")
    assert "mine" not in refused.values("value")
