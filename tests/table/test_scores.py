"""Scores add up by eye: on the cards, on the plates and on the sheet."""

import re

import pytest

from game.engine import PRESETS, Replay, Rules, score_round
from game.engine.banking import banked_by_turn
from game.engine.scoring import card_points, sure_points
from game.pages.table.presenters.sheets import sheet_of, sheet_so_far
from game.wording.narration import lines_of
from tests.conftest import DEAL
from tests.engine.tables import position
from tests.matches import greedy, guest_of, play, play_to, start, state_of
from tests.mina.games import round_of
from tests.pages import visit
from tests.review.reviews import TRAILS, abandon, reviewed

NAMES = ["Ann", "Bo", "Cy", "Di"]
PRIZES = {"AS": 1, "AH": 1, "AD": 1, "AC": 1, "2S": 1, "TD": 2}
BY_PIPS = PRIZES | {"AS": 2, "2S": 3, "TS": 10} | {f"{rank}S": rank for rank in range(3, 10)}
EACH = PRIZES | {f"{rank}S": 1 for rank in "3456789TQK"} | {"AS": 2, "2S": 2, "JS": 2}


def worths_on(page):
    drawn = re.findall(r'id="worth-(..)"><use href="#card-star"/>.*?#rank-(\d+)"', page.markup)
    return {code: int(points) for code, points in drawn}


@pytest.mark.parametrize(
    ("spades", "worths"), [("majority", PRIZES), ("pips", BY_PIPS), ("each", EACH)]
)
def test_a_card_shows_its_worth_in_the_game_being_played(db, client, spades, worths):
    page = visit(client, start(guest_of(client), deal=DEAL, spades=spades))
    assert worths_on(page) == worths
    assert {"#worth-8S", "#worth-TD"} <= set(page.values("href"))


def test_a_retry_has_its_matchs_worths_and_other_pages_have_classics(db, client):
    match = abandon(start(guest_of(client), deal=DEAL, spades="pips"), *TRAILS)
    reviewed(match)
    assert worths_on(visit(client, f"{match.get_absolute_url()}analysis/0/")) == BY_PIPS
    assert worths_on(visit(client, "/")) == PRIZES


def columns_of(sheet):
    return [
        sum(cell.points for cell in cells)
        for cells in zip(*(row.cells for row in sheet.rows), strict=True)
    ]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"spades": "pips"},
        {"spades": "each", "players": 3},
        {"sweeps": False, "royal": True},
        {"cancel_sweeps": True, "players": 4},
        {"players": 4, "partners": True},
        {"count_out": True, "target": 3},
    ],
    ids=str,
)
def test_each_column_adds_up_at_every_move(db, client, settings):
    rules, replay = Rules(**settings), state_of(start(guest_of(client), **settings)).replay
    names, order = NAMES[: rules.players], rules.sides_from(1)
    while not replay.state.is_over:
        sheet = sheet_so_far(replay.view(1), names, 1)
        banked = sure_points(replay.state)
        assert columns_of(sheet) == list(sheet.points) == [banked[side] for side in order]
        replay = replay.advance(greedy(replay.view()))
    sheet, points = sheet_of(replay, 1, names, 1), score_round(replay.state).points
    assert columns_of(sheet) == list(sheet.points) == [points[side] for side in order]


def test_the_sheet_so_far_has_the_races_and_the_prizes_left():
    state = position("AS / AH", piles="AD 2S 3S / TD", scores=[5, 6])
    sheet = sheet_so_far(Replay(state).view(0), NAMES[:2], 0)
    races = [([cell.number for cell in row.cells], row.goal) for row in sheet.rows if row.goal]
    assert races == [([3, 1], 27), ([2, 0], 7)]
    assert (sheet.points, sheet.totals) == ((2, 2), (7, 8))
    assert sheet.notes[-1] == "Prize cards not yet captured: A♠ A♥ A♣"


@pytest.mark.parametrize(("score", "is_said"), [(18, False), (19, True)])
def test_a_total_that_reaches_the_target_has_not_won_yet(score, is_said):
    state = position("AS / AH", piles="TD / 3C", scores=[score, 0])
    notes = sheet_so_far(Replay(state).view(0), NAMES[:2], 0).notes
    assert ("The match is decided when the round ends." in notes) == is_said


def test_spades_that_score_one_by_one_are_shown_and_are_no_race():
    state = position("5H / 6H", piles="3S 9S KS / 4H", rules={"spades": "pips"})
    spades = sheet_so_far(Replay(state).view(0), NAMES[:2], 0).rows[1]
    own = spades.cells[0]
    assert ([face.code for face in own.faces], own.points, spades.goal) == (["3S", "9S"], 12, 0)


def test_a_plate_gives_one_figure_which_counts_what_is_banked(db, client):
    match = start(guest_of(client), deal="AS TD 3H KD / 2S 9C 4D QS / AH AD 5C 8C")
    play(match, "capture AS AH AD")
    page = visit(client, match)
    assert "You Score 3 points" in page.text
    assert "Mina dealer" in page.text
    assert page.values("data-score") == ["0", "0"]


def test_a_one_round_result_gives_its_score_once(db, client):
    match = start(guest_of(client), deal=DEAL, target=1)
    own, minas = score_round(play_to(match, 48).replay.state).points
    text = visit(client, match).text
    assert (match.is_over, text.count(f"Total{own}{minas}")) == (True, 1)
    assert not re.search(rf"{own}–{minas}|{minas}–{own}|This round\d|Earlier rounds", text)


@pytest.mark.parametrize(
    ("tradition", "start_with", "gains"),
    [
        ("american", {}, "Sweep! +1 · Secures most spades: +1."),
        ("finnish", {"carried": [0, 2]}, "Mökki! Secures most spades: +4."),
        ("dominican", {"scores": [18, 0]}, "with 8♠. Virado!"),
    ],
)
def test_a_moves_line_tells_the_points_that_no_card_shows(tradition, start_with, gains):
    piles, rules = "3S 4S 5S 6S 7S 9S /", {"tradition": tradition}
    state = position("8S 4H / 5D", "8C", piles=piles, stock="JH", rules=rules, **start_with)
    (line,) = lines_of(Replay(state).play_all(["capture 8S 8C"]).view(), NAMES)
    assert str(line).endswith(gains)


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_prize_cards_and_the_lines_account_for_every_banked_point(rules):
    *_, before_last_card = (one for one in round_of(rules, 1) if not one.state.is_over)
    view = before_last_card.view()
    told = sum(item.points for _, item in banked_by_turn(view))
    assert told + card_points(rules, sum(view.piles)) == sum(sure_points(view))


def test_the_points_so_far_say_what_a_sweep_is_worth():
    notes = sheet_so_far(position("8S / 5D"), NAMES, 0).notes
    assert "A sweep is a capture that clears the table, worth 1 point." in notes


def test_a_card_on_its_match_is_not_offered_as_a_sum(db, client):
    page = visit(client, start(guest_of(client), deal="7S 7H 2C KD / 9C 9D 4D 6D / 7C 5C QH JH"))
    labels = dict(re.findall(r'data-offer="(build [^"]*)"[^>]*><span[^>]*>([^<]*)', page.markup))
    assert (labels["build 7 7S 7C"], labels["build 7 2C 5C"]) == ("Build sevens", "Build 7")
    assert "or build sets of 7." in page.markup


def test_the_points_so_far_promise_nothing_that_no_side_can_score():
    state = position("8S / 5D", scores=[18, 19], rules={"tradition": "dominican"})
    assert sheet_so_far(state, NAMES, 0).notes[2:] == (
        "Most cards scores 3 points. Taking 27 of the 52 is enough.",
        "Prize cards not yet captured: 10♦",
    )
