import pytest
from django.test import Client

from game.services.errors import Stale
from game.services.matches.playing import play_computer, undo_move
from tests.audits import verify
from tests.matches import guest_of, play, play_to, share, start, state_of, won_by
from tests.pages import Page, post, visit
from tests.races import another_tab, at_once
from tests.users import player_of

TRAIL = {"ply": 0, "card": "KD", "action": "trail"}
NOT_PLAYED = "That move was not played"


def undo(match):
    state = state_of(match)
    return undo_move(state=state, seat=state.seats[0], ply=state.ply)


@pytest.mark.parametrize("moves", [["trail KD"], ["trail KD", "trail QS"]])
def test_undo_goes_back_to_the_players_turn_and_play_goes_on(client, match, moves):
    opening = visit(client, match)
    assert "disabled" in opening.button("Undo")
    play(match, *moves)
    page = visit(client, match).press(client, "Undo")
    assert page.values("data-card") == opening.values("data-card")
    assert (match.moves.count(), match.seats.first().undos_used) == (0, 1)
    assert page.press(client, "Trail", card="3H").press(client, "Continue").values("data-ply") == [
        "2"
    ]


def test_a_forced_move_was_no_choice(match):
    match = start(match.seats.first().holder, deal="KS KH KD KC / QS QH QD QC / 2C 3C 4C 5C")
    play(match, "trail KS", "trail QS", "capture KH KS", "trail QH", "trail KD", "trail QD")
    play(match, "trail KC")
    assert undo(match).ply == 6
    forced = start(match.seats.first().holder, deal="KS JH JD JC / QS QH QD QC / 2C 3C 4C 5C")
    play(forced, "trail JH", "trail QS", "trail JD", "trail QH", "trail JC", "trail QD", "trail KS")
    assert undo(forced).ply == 4


def test_a_resent_or_stale_request_does_not_play_an_undone_move_again(client, match):
    post(client, match, "move", **TRAIL)
    undo(match)
    assert Page(post(client, match, "move", **TRAIL)).text.count(NOT_PLAYED) == 1
    assert not match.moves.exists()

    post(client, match, "move", **TRAIL | {"undos": 1, "card": "3H"})
    post(client, match, "computer", ply=1)
    assert match.moves.get().notation == "trail 3H"


def test_a_late_move_is_told_apart_from_one_that_was_sent_twice(client, match):
    post(client, match, "move", **TRAIL)
    for again in (TRAIL, {"ply": 0, "offer": "trail KD"}):
        assert NOT_PLAYED not in Page(post(client, match, "move", **again)).text
    assert NOT_PLAYED in Page(post(client, match, "move", **TRAIL | {"card": "3H"})).text


def test_a_move_that_mina_chose_before_an_undo_is_dropped(match):
    play(match, "trail KD")
    before = state_of(match)
    assert before.ply == 1
    undo(match)
    play(match, "trail 3H")
    with pytest.raises(Stale):
        play_computer(state=before, ply=1)


def test_undo_outlasts_minas_reply_but_not_a_later_move_of_ones_own(client, match):
    play(match, "trail KD", "trail QS", "trail 3H", "trail 9C")
    post(client, match, "undo", ply=2)
    assert match.moves.count() == 4
    post(client, match, "undo", ply=3)
    assert match.moves.count() == 2


@pytest.mark.django_db(transaction=True)
def test_a_double_click_undoes_once(client, match):
    play(match, "trail KD", "trail QS", "trail 3H")
    at_once(*[lambda: post(another_tab(client), match, "undo", ply=3)] * 4)
    assert (match.moves.count(), state_of(match).undos) == (2, 1)


@pytest.mark.parametrize("ply", [48, 49])
def test_undo_never_reaches_a_finished_round(client, match, ply):
    play_to(match, ply)
    post(client, match, "undo", ply=ply)
    assert match.moves.count() == ply


def test_there_is_no_undo_against_people(db, client):
    match = share(guest_of(client), guest_of(Client()), hints=True)
    play_to(match, 1)
    assert "Undo" not in [button["text"].strip() for button in visit(client, match).buttons]
    response = post(client, match, "undo", ply=1)
    assert (response.status_code, match.moves.count()) == (409, 1)


def test_a_win_with_undo_is_aided_and_still_verifies(user):
    match = start(player_of(user))
    play_to(match, 2)
    undo(match)
    play_to(match, choose=won_by(0))
    line = user.ledger.get()
    assert (line.amount, line.explanation) == (15, "Won against casual, with undo")
    verify()
