import pytest
from django.urls import reverse

from game import engine
from game.models import Match, Move, Status
from game.services.matches.playing import play_move
from tests.matches import guest_of, play, play_to, start, state_of
from tests.pages import HTMX, Page, post, visit
from tests.races import another_tab, at_once

CAPTURE = {"ply": 0, "card": "8S", "table": ["5H", "3C"], "action": "capture"}


def notations(match):
    return list(match.moves.values_list("notation", flat=True))


def test_a_move_is_saved_and_the_table_swapped(client, match):
    page = Page(post(client, match, "move", **CAPTURE))
    assert notations(match) == ["capture 8S 3C 5H"]
    assert page.phase == "waiting"
    assert set(page.values("data-card")) == {"3H", "KD", "TD", "8D", "JC"}
    assert "<html" not in page.markup


def test_mina_moves_in_her_own_request_and_is_seen_to(client, match):
    play(match, "trail KD")
    visit(client, match)
    assert match.moves.count() == 1
    page = Page(post(client, match, "computer", ply=1))
    assert page.phase == "your-turn"
    assert match.moves.last().seat == 1
    assert any(f"Mina {verb}" in page.text for verb in ("took", "built", "trailed"))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"table": ["5H", "8D"]}, "8♦ and 5♥ don't add up to 8."),
        ({"action": "trail"}, "A trail uses no table cards."),
        ({"action": "build"}, "left in your hand"),
        ({"action": "shuffle"}, "Choose Capture, Build or Trail."),
    ],
)
def test_a_refused_move_says_why_and_keeps_the_selection(client, match, changes, reason):
    data = CAPTURE | changes
    response = post(client, match, "move", **data)
    assert response.status_code == 422
    assert reason in Page(response).text
    assert Page(response).selected == {"8S", *data["table"]}
    assert (notations(match), Match.objects.get().version) == ([], 0)


def test_the_player_picks_between_two_builds(db, client):
    match = start(guest_of(client), deal="3D 3H 6S KS / KC KD KH QS / AH 2C QD QC")
    page = visit(client, match).press(client, "Build", card="3D", table=["AH", "2C"])
    assert notations(match) == []
    page = page.press(client, "Build 3")
    assert notations(match) == ["build 3 3D AH 2C"]
    assert "2 sets of 3 You" in page.text


@pytest.mark.parametrize(
    ("selection", "words"),
    [
        ({"card": "8S", "table": ["5H", "3C", "8D"]}, "Capture 5♥+3♣ and 8♦."),
        ({"card": "3H", "table": ["5H"]}, "Build 8."),
        ({"card": "8S", "table": ["5H"]}, "5 so far, 3 to go."),
        ({"card": "KD"}, "Trail K♦"),
        ({"card": "KD", "table": ["JC"]}, "A king takes only another king."),
        ({"table": ["JC"]}, "Now choose a card from your hand."),
        ({"card": "<b>"}, "Expected a card"),
    ],
)
def test_the_preview_puts_a_selection_in_words(client, match, selection, words):
    assert words in Page(visit(client, match).preview(client, **selection)).text


def test_a_hint_selects_a_move_without_playing_it_and_is_counted(client, match):
    page = Page(post(client, match, "hint", ply=0))
    assert page.selected
    assert len(page.values("data-suggested")) == 1
    assert (notations(match), match.seats.first().hints_used) == ([], 1)


def test_clear_selection_costs_no_turn(client, match):
    page = visit(client, match).press(client, "Hint").press(client, "Clear Selection")
    assert (page.selected, page.phase) == (set(), "your-turn")


@pytest.mark.parametrize("name", ["move", "hint", "computer", "next-round"])
def test_a_get_changes_nothing(client, match, name):
    assert client.get(reverse(name, args=[match.id]), CAPTURE).status_code == 405


@pytest.mark.parametrize("name", ["move", "hint", "computer", "next-round"])
@pytest.mark.parametrize("ply", [0, 1, 3, -1, "", "x", 10**30])
def test_a_stale_request_gets_the_current_table(client, match, name, ply):
    play(match, "trail KD", "trail QS")
    page = Page(post(client, match, name, **CAPTURE | {"ply": ply}))
    assert (page.phase, page.values("data-ply")) == ("your-turn", ["2"])
    assert Match.objects.get().version == 2


def test_nobody_moves_for_another_seat(client, match):
    post(client, match, "computer", ply=0)
    play(match, "trail KD")
    post(client, match, "move", ply=1, card="QS", action="trail")
    assert notations(match) == ["trail KD"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("name", "ply"), [("move", 0), ("computer", 1), ("next-round", 48)])
def test_requests_that_race_act_once(client, match, name, ply):
    play_to(match, ply)
    data = CAPTURE | {"ply": ply}
    responses = at_once(*[lambda: post(another_tab(client), match, name, **data)] * 6)
    assert {response.status_code for response in responses} == {200}
    assert len({tuple(Page(response).values("data-card")) for response in responses}) == 1
    assert Match.objects.get().version == match.version + 1


def test_a_move_is_not_lost_to_an_unrelated_write(client, match):
    state = state_of(match)
    post(client, match, "hint", ply=0)
    move = engine.parse_move("trail KD")
    play_move(state=state, seat=state.seats[0], move=move, ply=0)
    assert notations(match) == ["trail KD"]


def test_the_result_agrees_with_the_moves(client, match):
    play_to(match)
    page = visit(client, match)
    score = engine.score_round(state_of(match).replay.state)
    assert (match.status, match.winner) == (Status.COMPLETED, score.winner)
    assert max(score.totals) >= 21
    assert Move.objects.count() == 48 * match.rounds.count()
    assert ["You win", "Mina wins"][match.winner] in page.text
    assert f"Total playing to 21{score.totals[0]}{score.totals[1]}" in page.text
    assert page.press(client, "Rematch").phase == "your-turn"


def test_a_one_round_match_adds_earlier_rounds_only_after_a_tie(db, client):
    match = start(guest_of(client), deal="KH 7D 7C 3C / 4C 8H 6H 9H / 3H 6D QD JS", target=1)
    state = play_to(match, 48)
    assert engine.score_round(state.replay.state).winner is None
    assert "Earlier rounds" not in visit(client, match).text
    totals = engine.score_round(play_to(match).replay.state).totals
    text = visit(client, match).text
    assert f"Total{totals[0]}{totals[1]}" in text
    assert ("Earlier rounds" in text, "playing to" in text) == (True, False)


def test_an_unchanged_poll_is_a_204_with_one_query(client, match, django_assert_num_queries):
    url = reverse("poll", args=[match.id])
    with django_assert_num_queries(1):
        assert client.get(url, {"version": 0}, headers=HTMX).status_code == 204
    play(match, "trail KD")
    assert Page(client.get(url, {"version": 0}, headers=HTMX)).phase == "waiting"
