"""The moves that come with the table."""

from random import Random

import pytest

from game import engine
from game.engine import PRESETS, Replay
from game.pages.table.presenters.offers import MOST_OFFERS, offers_for
from tests.engine.tables import crowded, opening, position
from tests.matches import guest_of, play, play_to, start
from tests.pages import Page, post, visit


def offered(state):
    return {offer.notation: offer for offer in offers_for(Replay(state).view()).buttons}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_offers_are_the_legal_moves_and_each_card_has_a_prompt(preset):
    replay, rng = Replay(opening(PRESETS[preset], 1)), Random(1)
    while not replay.state.is_over:
        offers, legal = offers_for(replay.view()), list(engine.legal_moves(replay.state))
        moves = [offer.move for offer in offers.buttons]
        assert len(moves) == len(set(moves))
        assert set(moves) == set(legal) if offers.is_complete else set(moves) < set(legal)
        prompts = {prompt.selection for prompt in offers.prompts}
        assert prompts >= set(engine.write_cards(replay.state.hand))
        replay = replay.play(rng.choice(legal))


def test_only_a_capture_that_leaves_nothing_is_offered_for_the_card_alone():
    offers = offered(position("8S KD / KC KH", "5H 3C 8D"))
    full = {notation for notation, offer in offers.items() if offer.is_full}
    assert full == {"capture 8S 3C 5H 8D", "trail 8S", "trail KD"}
    assert "capture 8S 8D" in offers


def test_trail_is_prominent_only_for_a_card_that_can_do_nothing_else():
    offers = offered(position("2H KD / KC KH", "2S"))
    assert (offers["trail 2H"].is_prominent, offers["trail KD"].is_prominent) == (False, True)


def test_a_crowded_table_offers_a_few_full_moves():
    offers = offers_for(Replay(crowded("TS 9H 5D AC")).view())
    assert not offers.is_complete
    assert 8 <= len(offers.buttons) < MOST_OFFERS


def test_an_offer_is_played_by_its_own_button(client, match):
    page = visit(client, match)
    (button,) = (one for one in page.buttons if one.get("data-offer") == "capture 8S 3C 5H 8D")
    assert page.press(client, button).phase == "waiting"
    assert match.moves.get().notation == "capture 8S 3C 5H 8D"


@pytest.mark.parametrize("offer", ["capture 8S 5H", "trail 9C", "shuffle", "build 0 3H 5H"])
def test_a_forged_offer_is_refused(client, match, offer):
    assert post(client, match, "move", ply=0, offer=offer).status_code == 422
    assert not match.moves.exists()


def test_a_raise_is_called_a_raise(db, client):
    match = start(guest_of(client), deal="AH TD KS KD / 2H 9C QS QD / 7C JC JD JH")
    play(match, "trail KS", "build 9 2H 7C")
    page = visit(client, match)
    assert "Raise to 10" in page.button("Build 10")["text"]
    assert "Raise 9 to 10." in Page(page.preview(client, card="AH", table="2H 7C")).text


def test_nothing_is_offered_off_turn_in_a_lesson_or_with_the_setting_off(client, match):
    assert visit(client, match).offers
    assert not visit(client, "/learn/sums/1/").offers
    client.cookies["preferences"] = "offers=off"
    assert not visit(client, match).offers
    del client.cookies["preferences"]
    play(match, "trail KD")
    assert not visit(client, match).offers


def test_a_lone_card_is_already_chosen(client, match):
    assert not visit(client, match).selected
    hand = play_to(match, 6).replay.state.hand
    assert visit(client, match).selected == {engine.write_card(hand)}


def test_no_sweep_is_called_where_sweeps_do_not_score(db, client):
    for sweeps in (True, False):
        match = start(
            guest_of(client), deal="TD KS KD KH / QC QD QS QH / AH 2C 3C 4C", sweeps=sweeps
        )
        chosen, page = {"card": "TD", "table": ["AH", "2C", "3C", "4C"]}, visit(client, match)
        before = Page(page.preview(client, **chosen)).text
        after = post(client, match, "move", ply=0, action="capture", **chosen).content.decode()
        assert [("sweep" in text.lower()) for text in (before, after)] == [sweeps, sweeps]
