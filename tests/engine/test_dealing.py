import pytest

from game import engine
from game.engine import DECK, BadPosition, Replay, Rules
from game.engine.dealing import stock_after_turn
from tests.engine.tables import after, cards, opening, position


def at(*places):
    return sum(DECK[place] for place in places)


def test_cards_go_two_at_a_time_from_the_dealers_left():
    state = engine.open_round(Rules(players=3), DECK, dealer=0)
    assert state.hands == (at(4, 5, 12, 13), at(0, 1, 8, 9), at(2, 3, 10, 11))
    assert state.loose == at(6, 7, 14, 15)
    assert (state.stock, state.turn) == (DECK[16:], 1)


def test_a_later_deal_gives_the_table_nothing():
    state = after(position("KS / KH", stock="AS AH 2S 2H 3S 3H 4S 4H 5S"), "trail KS", "trail KH")
    assert state.hands == (cards("AS AH 3S 3H"), cards("2S 2H 4S 4H"))
    assert (state.loose, state.stock) == (cards("KS KH"), (cards("5S"),))


@pytest.mark.parametrize(
    ("rules", "deals"),
    [(Rules(), 6), (Rules(players=3), 4), (Rules(players=4), 3), (Rules(draw=True), 1)],
)
def test_deals_in_a_round(rules, deals):
    replay = Replay(opening(rules, seed=1))
    while not replay.state.is_over:
        replay = replay.play(engine.candidate_moves(replay.state)[0])
    assert len(replay.turns) == 48
    assert sum(turn.ends_deal for turn in replay.turns) == deals


@pytest.mark.parametrize("rules", [Rules(), Rules(players=3), Rules(players=4, draw=True)])
def test_the_next_turns_stock_is_known_beforehand(rules):
    state = opening(rules, seed=1)
    while not state.is_over:
        is_last = sum(state.hands).bit_count() == 1
        expected = stock_after_turn(rules, state.stock_size, empties_hands=is_last)
        state = engine.play(state, engine.candidate_moves(state)[0])
        assert state.stock_size == expected


def test_draw_refills_the_hand_while_the_stock_lasts():
    state = position("KS / KH", stock="AS", rules={"draw": True})
    assert after(state, "trail KS", "trail KH").hands == (cards("AS"), 0)


def test_the_last_seat_deals_first_and_the_deal_passes_left():
    assert [engine.dealer_of_round(Rules(players=3), n) for n in (1, 2, 3, 4)] == [2, 0, 1, 2]


def test_an_empty_hand_in_a_composed_position_is_passed_over():
    assert after(position("KS QS /"), "trail KS").turn == 0


@pytest.mark.parametrize("deck", [DECK[:51], (*DECK[:51], DECK[0])])
def test_a_deck_must_be_whole(deck):
    with pytest.raises(BadPosition):
        engine.open_round(Rules(), deck, dealer=1)
