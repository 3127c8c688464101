import pytest

from game.engine import DECK, score_round, write_card
from game.engine.scoring import sure_points
from tests.engine.tables import after, cards, listed, position, refusal

WHOLE_DECK = " ".join(map(write_card, DECK))


def scored(piles, **fields):
    return score_round(position("/" * piles.count("/"), piles=piles, **fields))


def test_the_sheet_is_itemised():
    score = scored("AS AH TD 3C 4C / 2S 3S AD", sweeps=[0, 2])
    assert score.sheet == (
        {"cards": 3, "spades": 0, "aces": 2, "big_cassino": 2, "little_cassino": 0, "sweeps": 0},
        {"cards": 0, "spades": 1, "aces": 1, "big_cassino": 0, "little_cassino": 1, "sweeps": 2},
    )
    assert score.points == (7, 5)


@pytest.mark.parametrize(("spades", "points"), [("majority", 11), ("pips", 65), ("each", 24)])
@pytest.mark.parametrize("royal", [False, True])
def test_the_points_in_a_deck(spades, points, royal):
    assert scored(f"{WHOLE_DECK} /", rules={"spades": spades, "royal": royal}).points == (points, 0)


def test_a_tie_for_most_scores_for_nobody():
    assert scored("3S 4H / 5S 6H").points == (0, 0)
    assert scored("3S 4H / 5S 6H / 7H").points == (0, 0, 0)


def test_a_tie_for_second_does_not_matter():
    assert scored("3S 4H / 5H / 7H").points == (4, 0, 0)


def test_partners_pool_piles_and_sweeps():
    score = scored("3H 4H / 5H 6H 7H / 8H 9H / ", rules={"partners": True}, sweeps=[1, 0, 1, 0])
    assert score.points == (5, 0)


def test_sweeps_are_counted_but_need_not_score():
    state = after(position("5H / KC", "5D", rules={"sweeps": False}), "capture 5H 5D", "trail KC")
    assert state.sweeps == (1, 0)
    assert score_round(state).points == (3, 0)


def test_a_build_left_behind_spoils_a_sweep():
    state = position("5H / 8C", "5D", [(8, "6H 2H", 1)])
    assert after(state, "capture 5H 5D").sweeps == (0, 0)


def test_the_rounds_last_card_can_sweep():
    assert after(position("KH / KC"), "trail KH", "capture KC KH").sweeps == (0, 1)


def test_leftovers_go_to_the_last_capturer_and_are_no_sweep():
    state = after(position("5H / KC", "5D 9D"), "capture 5H 5D", "trail KC")
    assert (state.piles, state.loose, state.sweeps) == ((cards("5H 5D 9D KC"), 0), 0, (0, 0))


def test_leftovers_go_to_nobody_if_nobody_captured():
    state = after(position("5H / KC", "AD"), "trail 5H", "trail KC")
    assert state.loose == cards("5H KC AD")
    assert score_round(state).points == (0, 0)


def test_a_finished_round_has_no_moves_and_keeps_its_scores():
    state = after(position("5H / KC", "5D", scores=[3, 4]), "capture 5H 5D", "trail KC")
    assert (listed(state), state.scores) == (set(), (3, 4))
    assert refusal(state, "trail KC")[0] == "round_over"


@pytest.mark.parametrize(
    ("scores", "winner"),
    [([19, 19], None), ([20, 20], None), ([20, 19], 0), ([20, 21], 1), ([25, 25], None)],
)
def test_the_winner_has_reached_the_target_alone_in_the_lead(scores, winner):
    score = scored("AH / AD", scores=scores)
    assert score.totals == (scores[0] + 1, scores[1] + 1)
    assert score.winner == winner


@pytest.mark.parametrize(
    ("rules", "pile", "points"),
    [
        ({}, "AH TD 2S 5S", 5),
        ({"sweeps": False}, "AH TD 2S 5S", 4),
        ({"spades": "pips"}, "AH TD 2S 5S", 12),
        ({}, "3S 4S 5S 6S 7S 8S", 1),
        ({}, "3S 4S 5S 6S 7S 8S 9S", 2),
        ({}, " ".join(rank + suit for rank in "3456789JQ" for suit in "HDC"), 4),
    ],
)
def test_sure_points_are_those_that_cannot_be_lost(rules, pile, points):
    state = position("KS / KH", piles=f"{pile} /", sweeps=[1, 0], rules=rules)
    assert sure_points(state) == (points, 0)
