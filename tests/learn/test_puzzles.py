import pytest
from django.test import Client

from game import engine
from game.engine import words
from game.engine.cards import each
from game.engine.state import table_of
from game.mina.advice.puzzles import puzzles, themes_of
from game.models import PuzzleAttempt
from game.pages.learn.puzzles import explanations
from game.pages.learn.puzzles.presenters import PuzzleExercise
from game.services.errors import Stale
from game.services.learning.puzzles import play_in_puzzle
from tests.learn.puzzles import (
    EASY,
    PUZZLE,
    fields_of,
    make,
    play_out,
    solve,
    solved_by,
    url_of,
)
from tests.matches import guest_of
from tests.pages import HTMX, Page, visit
from tests.users import signed_in

pytestmark = pytest.mark.django_db

THEMES = [str(explanations.THEME_NAMES[theme]) for theme in themes_of(PUZZLE)]


def stored_moves():
    return PuzzleAttempt.objects.get().moves


def suggested(client):
    page = visit(client, "/puzzles/")
    return next(one["href"] for one in page.elements if "button--large" in one.get("class", ""))


def test_a_puzzle_shows_what_can_be_counted_and_nothing_of_its_answer(client):
    assert suggested(client) == url_of(PUZZLE)
    page, state = visit(client, f"{url_of(PUZZLE)}?show"), PUZZLE.state
    assert set(page.values("data-card")) == set(engine.write_cards(state.hand | table_of(state)))
    hers = " ".join(map(words.label, each(state.hands[1 - PUZZLE.seat])))
    assert f"Mina’s hand: {hers}" in page.text
    assert (page.offers, page.selected, page.values("data-suggested")) == ([], set(), [])
    assert not any(theme in page.text for theme in THEMES)
    assert not PuzzleAttempt.objects.exists()


def test_the_best_line_solves_it_and_is_explained(client):
    page = solve(client)
    for shown in ["Solved", "The best moves", "The obvious move", *THEMES]:
        assert shown in page.text
    assert url_of(EASY[1]) in page.values("href")
    assert solved_by(guest_of(client)) == 1
    assert "Easy 1 of" in visit(client, "/puzzles/").text
    assert suggested(client) == url_of(EASY[1])

    page.press(client, "Play it again")
    assert (stored_moves(), solved_by(guest_of(client))) == ([], 1)


def test_the_obvious_line_fails_and_keeps_the_answer_back(client):
    page = play_out(client, PUZZLE, PUZZLE.obvious_line)
    first = PuzzleExercise(PUZZLE.id, guest_of(client)).obvious_playout.lines[0]
    assert "Not quite" in page.text
    assert page.text.index(first.halves[1]) < page.text.index("out of reach")
    listed = visit(client, "/puzzles/").text
    assert not any(shown in page.text + listed for shown in ["The best moves", *THEMES])
    assert solved_by(guest_of(client)) == 0

    assert page.press(client, "Try again").phase == "your-turn"
    assert "Solved" in solve(client).text


def test_show_me_goes_back_to_the_slip_and_that_try_does_not_count(client):
    page = make(client, visit(client, url_of(PUZZLE)), PUZZLE.obvious_line[0])
    page = page.press(client, "Continue").press(client, "Show me")
    assert set(" ".join(page.selected).split()) == set(engine.write_cards(PUZZLE.line[0].cards))
    assert stored_moves() == []

    page = solve(client)
    assert "Play it without help" in page.text
    assert PuzzleAttempt.objects.get().solved_at is None
    assert suggested(client) == url_of(EASY[1])
    page.press(client, "Play it again")
    solve(client)
    assert PuzzleAttempt.objects.get().solved_at


def test_a_puzzle_is_resumed_on_another_device(user):
    phone, desktop = signed_in(user), signed_in(user)
    make(phone, visit(phone, url_of(EASY[3])), EASY[3].line[0])
    page = visit(desktop, suggested(desktop))
    assert (page.phase, page.values("data-ply")) == ("waiting", ["1"])
    assert visit(Client(), url_of(EASY[3])).values("data-ply") == ["0"]


def test_a_double_click_plays_once(client):
    start = visit(client, url_of(PUZZLE))
    waiting, again = (make(client, start, PUZZLE.line[0]) for _ in range(2))
    assert "wasn’t played" not in again.text
    for _ in range(2):
        waiting.press(client, "Continue")
    assert stored_moves() == list(PUZZLE.line[:2])


def test_a_move_from_before_a_restart_is_not_played_and_the_page_says_so(client):
    old = visit(client, url_of(PUZZLE))
    make(client, old, PUZZLE.line[0]).press(client, "Restart")
    assert "the move wasn’t played" in make(client, old, PUZZLE.obvious_line[0]).text
    assert stored_moves() == []


def test_of_two_first_moves_at_once_only_one_is_played(client):
    first, second = (PuzzleAttempt.objects.at(PUZZLE.id, guest_of(client)) for _ in range(2))
    play_in_puzzle(attempt=first, move=PUZZLE.line[0])
    with pytest.raises(Stale):
        play_in_puzzle(attempt=second, move=PUZZLE.obvious_line[0])
    assert stored_moves() == [PUZZLE.line[0]]


def test_nobody_moves_out_of_turn(client):
    client.post(url_of(PUZZLE, "reply"), {"ply": 0})
    assert not PuzzleAttempt.objects.exists()
    make(client, visit(client, url_of(PUZZLE)), PUZZLE.line[0])
    client.post(url_of(PUZZLE), {"ply": 1, **fields_of(PUZZLE.line[1])})
    assert stored_moves() == [PUZZLE.line[0]]


def test_an_illegal_move_is_refused_with_its_reason(client):
    response = client.post(url_of(PUZZLE), {"ply": 0, **fields_of(PUZZLE.line[1])}, headers=HTMX)
    assert response.status_code == 422
    assert "hand" in Page(response).markup.split("prompt__text--warning")[1].split("</p>")[0]
    assert not PuzzleAttempt.objects.exists()


def test_an_attempt_outlasts_its_puzzle(client):
    solve(client)
    PuzzleAttempt.objects.update(puzzle="00000000")
    assert suggested(client) == url_of(PUZZLE)
    assert client.get("/puzzles/00000000/").status_code == 404


def test_every_puzzle_can_be_explained(client):
    for puzzle in puzzles().values():
        assert all(reason.sentence.endswith(".") for reason in explanations.reasons_for(puzzle))
        assert PuzzleExercise(puzzle.id, guest_of(client)).best_playout.lead == puzzle.goal
