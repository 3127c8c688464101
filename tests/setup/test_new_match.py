import pytest
from django.test import Client

from game import mina
from game.engine import PRESETS, Rules
from game.models import Match, Status
from tests.pages import Page, play_with_forms, visit

pytestmark = pytest.mark.django_db


def start_match(client, **choices):
    return visit(client, "/new/").press(client, "Start match", **choices)


@pytest.mark.parametrize("preset", PRESETS)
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


def test_house_rules_override_the_game_and_are_named_and_remembered(client):
    page = start_match(
        client, game="royal", spades="each", sweeps="off", players="3", seat_2="expert"
    )
    match = Match.objects.get()
    assert match.rules == Rules(royal=True, spades="each", sweeps=False, players=3, target=61)
    assert [(seat.name, seat.level) for seat in match.seats.all()[1:]] == [
        ("Mina", "casual"),
        ("Otto", "expert"),
    ]
    assert "House game to 61 · royal · spades 1 each · no sweeps" in page.text

    again = visit(client, "/new/")
    assert again.selected == {"royal"}
    assert {"each", "off", "3"} < {e["value"] for e in again.elements if "selected" in e}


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
