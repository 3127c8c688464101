"""Scores add up by eye: on the cards, on the plates and on the sheet."""

import re

import pytest

from game.engine import Replay, Rules, score_round
from game.engine.scoring import sure_points
from game.pages.table.presenters.sheets import sheet_of, sheet_so_far
from tests.conftest import DEAL
from tests.engine.tables import position
from tests.matches import greedy, guest_of, play, play_to, start, state_of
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
    assert sheet.notes[-1] == "Prize cards not yet captured: A♠ A♥ A♣."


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
