"""The Swedish, Finnish and Dominican games at the table, and a fourth that only this file knows."""

import re

import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from game import engine
from game.engine import Replay
from game.engine.cards import ALL_CARDS, OF_RANK
from game.engine.score_items import LastCapture, Majority, Prizes, Sweeps
from game.engine.traditions import TRADITIONS, Tradition
from game.engine.values import ROYAL
from game.mina.advice.hints import explain
from game.mina.advice.review.drawbacks import drawback
from game.models import Match, Status
from game.pages.table.presenters.board import Board
from game.pages.table.presenters.sheets import sheet_so_far
from game.wording.narration import deal_note
from game.wording.scoring import stakes_in_words
from game.wording.sentences import advice_text
from game.wording.text import unmarked, you
from tests.audits import faults_in
from tests.engine.tables import position
from tests.matches import greedy, guest_of, play, play_to, second_round_on, start
from tests.pages import HTMX, Page, play_with_forms, post, visit
from tests.review.reviews import abandon, reviewed
from tests.rooms.rooms import clients, room_of, seat, undealt
from tests.users import make_user, player_of, signed_in

pytestmark = pytest.mark.django_db

HANDS = "AH 2S TD 7C / 9C 9D 4D 6D"


def table_of(client, tradition, loose="7H 5C 3D KH"):
    return start(guest_of(client), deal=f"{HANDS} / {loose}", tradition=tradition)


def test_a_fourth_tradition_needs_only_its_record(client, monkeypatch):
    sevens = Tradition(
        name="Sevens",
        blurb="Every seven scores.",
        values=ROYAL,
        items=(
            Majority("cards", "Most cards", ALL_CARDS, points=2, carries=True),
            Prizes("sevens", "Sevens", {OF_RANK[7]: 2}),
            LastCapture(),
            Sweeps(),
        ),
        target=12,
        has_builds=False,
        sweep_name="broom",
    )
    monkeypatch.setitem(TRADITIONS, "sevens", sevens)

    assert "Sevens2 each" in visit(client, "/how-to-play/sevens/").text
    form = visit(client, "/new/")
    assert "Sevens Every seven scores." in form.text
    page = form.press(client, "Start match", game="sevens", seat_1="expert")
    assert "Sevens to 12" in page.text
    assert "Points: sevens, most cards, last capture and clearing the table." in page.text
    match = Match.objects.get()
    page = page if page.phase == "your-turn" else page.press(client, "Continue")
    assert "data-suggested" in page.press(client, "Hint").markup

    page = play_with_forms(client, visit(client, match), match)
    match.refresh_from_db()
    assert (match.status, faults_in(match)) == (Status.COMPLETED, [])
    assert "Last capture" in page.text
    assert '"7H": 2' in visit(client, f"{match.get_absolute_url()}fair-deal/").markup


@pytest.mark.parametrize(
    ("tradition", "builds"), [("swedish", False), ("finnish", False), ("dominican", True)]
)
def test_building_is_offered_only_where_there_are_builds(client, tradition, builds):
    page = visit(client, table_of(client, tradition))
    assert any(button["text"].startswith("Build") for button in page.buttons) is builds
    assert ("Build" in page.text) is builds
    assert ("#build-detail" in page.preview(client, card="7C", table="7H").text) is builds
    guide = client.get(f"/how-to-play/{tradition}/", headers=HTMX)
    assert ("<h2>Builds" in guide.text) is builds
    assert f"/how-to-play/{tradition}/" in page.values("hx-get")


@pytest.mark.parametrize(
    ("tradition", "offer", "words"),
    [
        ("swedish", "build 10 7C 3D", "Nobody builds in this game"),
        ("finnish", "capture TD 7H 3D", "counts 16"),
        ("dominican", "trail 7C", "matches the table"),
        ("dominican", "capture 7C 5C", "make 7"),
    ],
)
def test_a_refusal_gives_the_games_own_reason(client, tradition, offer, words):
    match = table_of(client, tradition)
    page = Page(post(client, match, "move", ply=0, offer=offer))
    assert words in page.text
    assert "house rule" not in page.text


def test_picking_up_a_card_that_must_match_is_no_fault(client):
    preview = visit(client, table_of(client, "dominican")).preview(client, card="7C").text
    assert "Now choose table cards" in preview
    assert "warning" not in preview


def test_a_finnish_card_has_its_high_value_only_in_the_hand(client):
    page = visit(client, table_of(client, "finnish", loose="AC 5C 3D KH"))
    held = re.findall(r'id="worth-(..)">(?:(?!</g>).)*--in-hand" href="#value-(\d+)', page.markup)
    assert dict(held) == {"2S": "15", "TD": "16"} | {f"A{suit}": "14" for suit in "SHDC"}
    assert {"ace of hearts, counts 14", "ace of clubs"} <= set(page.values("aria-label"))


@pytest.mark.parametrize(
    ("tradition", "call"), [("swedish", "Tabbe!"), ("finnish", "Mökki!"), ("dominican", "Virado!")]
)
def test_a_sweep_is_called_by_its_own_name(client, tradition, call):
    match = table_of(client, tradition, loose="7H 7D 3D 4C")
    play(match, "capture 7C 7H 7D 3D 4C")
    page = visit(client, match)
    assert page.values("data-sweep") == [call]
    counted = f"5 cards captured. 1 \N{MULTIPLICATION SIGN} {call[:-1].lower()}."
    assert counted in page.values("aria-label")


@pytest.mark.parametrize(
    ("tradition", "name"),
    [("american", "sweep"), ("swedish", "tabbe"), ("finnish", "mökki"), ("dominican", "virado")],
)
def test_hints_and_the_review_call_a_sweep_what_the_table_does(tradition, name):
    state = position("8S 4H / 5D 5H", "5C 3C", stock="JH JD", rules={"tradition": tradition})
    view, sweep = Replay(state).view(), engine.parse_move("capture 8S 5C 3C")
    assert f"a {name}," in advice_text(explain(view, sweep))
    assert f"a {name}." in advice_text(drawback(view, engine.parse_move("trail 4H"), sweep))


def test_carried_points_and_stopped_sweeps_are_on_the_table_and_the_sheet(client):
    match = second_round_on(start(guest_of(client), tradition="finnish"), [10, 3], carried=[0, 2])
    text = visit(client, match).text
    assert "Most spades: 2 points carried over. No mökki this round." in text
    assert "Most spades scores 4 points." in text
    assert "A side began this round with 10 or more, so there is no mökki." in text


@pytest.mark.parametrize(
    ("tradition", "note"), [("finnish", "Last deal: no mökki"), ("swedish", "Last deal")]
)
def test_the_last_deal_says_if_it_ends_the_sweeps(tradition, note):
    assert deal_note(Replay(position("5C / 6C", rules={"tradition": tradition})).view()) == note


@pytest.mark.parametrize(
    ("settings", "scores", "said"),
    [
        ({"partners": True}, [19, 18], "You need most cards. Mina & Pia need 10♦."),
        ({}, [20, 0, 17, 0], "Mina needs most spades."),
        ({"target": 31}, [18, 19, 20, 0], ""),
    ],
)
def test_a_dominican_side_is_told_what_it_needs(settings, scores, said):
    rules = {"tradition": "dominican"} | settings
    state = position("5C / 6C / 7C / 8C", scores=scores, rules=rules)
    stakes = stakes_in_words(state, ["Mina", "Otto", "Pia", you()], first_seat=3)
    assert unmarked(" ".join(stakes)) == said


def test_the_result_explains_a_win_by_need(client):
    match = second_round_on(start(guest_of(client), tradition="dominican"), [18, 5])
    assert "You need most cards." in visit(client, match).text

    def rival_takes_least(view):
        fewest = min(engine.legal_moves(view), key=lambda move: move.taken.bit_count())
        return fewest if view.seat else greedy(view)

    play_to(match, choose=rival_takes_least)
    text = visit(client, match).text
    assert "You win On 18, taking most cards wins the match, whatever the other totals." in text
    assert "A side that begins a round on 18 scores only for most cards." in text


@pytest.mark.parametrize(
    ("game", "players", "words"),
    [("Swedish", 3, "Last capture"), ("Finnish", 2, "(mökki)"), ("Dominican", 4, "(virado)")],
)
def test_a_finished_match_opens_on_every_page(game, players, words):
    user = make_user(is_staff=True, is_superuser=True)
    client, match = signed_in(user), start(player_of(user), tradition=game.lower(), players=players)
    play_to(match)
    assert faults_in(match) == []
    for page in ("replay/0/", "replay/50/?hands=open", "fair-deal/"):
        visit(client, match.get_absolute_url() + page)
    assert words in visit(client, reverse("scores", args=[match.id])).text
    assert words in visit(client, f"/admin/game/match/{match.id}/change/").text
    assert game in visit(client, "/accounts/profile/").text


def test_an_analysis_is_played_by_its_matchs_tradition(client):
    match = abandon(table_of(client, "finnish"), "trail AH", "trail 9C")
    reviewed(match)
    page = visit(client, f"{match.get_absolute_url()}analysis/0/")
    assert "Build" not in page.text
    assert "#value-16" in page.values("href")
    assert "/how-to-play/finnish/" in page.values("hx-get")


def test_a_room_seats_its_members_at_a_tradition():
    ada, bea = clients(2)
    room = room_of(ada, bea)
    seat(ada, room, game="swedish", length="match")
    assert [(match.game, match.rules.target) for match in undealt(room)] == [("swedish", 16)]


@pytest.mark.parametrize(
    ("scores", "unscored"),
    [([17, 20], ""), ([19, 20], "AH AD 2S"), ([18, 20], "AH AD 2S TD")],
)
def test_a_card_that_nobody_can_score_loses_its_star(scores, unscored):
    rules, builds = {"tradition": "dominican"}, [(7, "2S 5C", 0)]
    state = position("AH 7C / 9C 9D", "AD TD KH", builds, rules=rules, scores=scores)
    board = Board(Replay(state).view(), ["Ann", "Bo"])
    parts = {"hand_card": board.hand, "loose_card": board.felt.cells, "build": board.felt.builds}
    markup = "".join(
        render_to_string(f"table/_{name}.html", {"it": it}) for name in parts for it in parts[name]
    )
    starless = re.findall(r"card--unscored.*?#worth-(..)", markup)
    assert sorted(starless) == sorted(unscored.split())


@pytest.mark.parametrize(
    ("rules", "counted"),
    [
        ({"cancel_sweeps": True}, ["1 sweep", "0 sweeps"]),
        (
            {"tradition": "finnish"},
            ["1 \N{MULTIPLICATION SIGN} mökki", "0 \N{MULTIPLICATION SIGN} mökki"],
        ),
    ],
)
def test_a_sheet_counts_sweeps_under_their_own_name(rules, counted):
    state = position("KS / KH", rules=rules, sweeps=[1, 0])
    row = sheet_so_far(state, ["Ann", "Bo"], 0).rows[-1]
    assert [cell.counted for cell in row.cells] == counted


@pytest.mark.parametrize(("tradition", "builds"), [("finnish", False), ("dominican", True)])
def test_a_guide_has_multiple_builds_where_there_are_builds(client, tradition, builds):
    assert ("Multiple builds." in visit(client, f"/how-to-play/{tradition}/").text) == builds
