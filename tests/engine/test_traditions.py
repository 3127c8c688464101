"""What the Swedish, Finnish and Dominican games do otherwise, beyond the rule cases."""

import pytest

from game import engine, protocol
from game.engine import DECK, CassinoError, Rules, score_round, write_card
from tests.engine.tables import after, listed, position, refusal

SWEDISH, FINNISH, DOMINICAN = ({"tradition": name} for name in ("swedish", "finnish", "dominican"))
STOCK = "3C 3D 3H 3S 7C 7D 7H 7S"


def scored(rules, piles, **fields):
    return score_round(position("/" * piles.count("/"), piles=piles, rules=rules, **fields))


@pytest.mark.parametrize(("rules", "target"), [(SWEDISH, 16), (FINNISH, 16), (DOMINICAN, 21)])
def test_the_usual_targets(rules, target):
    assert Rules(**rules).target == target


@pytest.mark.parametrize("setting", [{"royal": True}, {"sweeps": False}, {"spades": "pips"}])
def test_a_tradition_decides_its_own_settings(setting):
    with pytest.raises(CassinoError, match=f"decides the setting {next(iter(setting))}"):
        Rules(**SWEDISH, **setting)


def test_swedish_points():
    score = scored(SWEDISH, "AH 3C 4C / 3S", last_capturer=1, sweeps=[2, 1])
    assert score.points == (1 + 1 + 2, 2 + 1 + 1)


def test_nobody_builds_in_swedish():
    assert refusal(position("3C 8D / KC", "5H", rules=SWEDISH), "build 8 3C 5H")[0] == "no_builds"


def test_a_finnish_card_on_the_table_counts_only_its_rank():
    state = position("KS / KC", "AH 2S TD", rules=FINNISH)
    assert listed(state) == {"trail KS", "capture KS AH 2S TD"}


@pytest.mark.parametrize(
    ("stock", "scores", "sweeps"), [(STOCK, [9, 9], 1), ("", [0, 0], 0), (STOCK, [0, 10], 0)]
)
def test_a_finnish_sweep_needs_a_stock_and_scores_under_ten(stock, scores, sweeps):
    state = position("5C 6C / KC KD", "5H", stock=stock, scores=scores, rules=FINNISH)
    assert after(state, "capture 5C 5H").sweeps == (sweeps, 0)


def test_the_card_before_the_last_finnish_deal_can_still_sweep():
    state = position("5C /", "5H", stock=STOCK, rules=FINNISH)
    assert after(state, "capture 5C 5H").sweeps == (1, 0)


def test_finnish_ties_are_carried_until_somebody_wins_them():
    tied = scored(FINNISH, "3S 4C / 4S 5C", carried=[1, 0])
    assert (tied.points, tied.carried) == ((0, 0), (2, 2))
    won = scored(FINNISH, "3S 4C 6C / 4S 5C", carried=list(tied.carried))
    assert (won.points, won.carried) == ((3, 0), (0, 4))


def test_carried_points_pass_through_the_protocol():
    deck = list(map(write_card, DECK))
    request = {"op": "deal", "deck": deck, "dealer": 1, "rules": FINNISH, "carried": [1, 2]}
    assert protocol.answer(request)["position"]["carried"] == [1, 2]
    last = position("5C /", "5H", piles="3S / 4S 6C 7C", carried=[1, 2], rules=FINNISH)
    request = {"op": "play", "position": engine.write_position(last), "moves": ["capture 5C 5H"]}
    assert protocol.answer(request)["score"]["carried"] == [2, 4]


def test_only_a_finnish_position_has_carried_points():
    assert "carried" not in engine.write_position(position("5C / 6C"))


def test_dominican_sums_stay_optional():
    state = position("9S / KC", "9H 5D 4S", rules=DOMINICAN)
    assert listed(state) == {"capture 9S 9H", "capture 9S 4S 5D 9H"}


@pytest.mark.parametrize(("score", "points"), [(17, 3 + 1 + 2 + 1), (18, 3), (19, 2), (20, 1)])
def test_a_dominican_side_near_21_scores_only_what_it_needs(score, points):
    assert scored(DOMINICAN, "AH TD 3S / 4C", scores=[score, 0]).points[0] == points


def test_the_only_dominican_side_to_meet_its_need_wins_whatever_the_totals():
    score = scored(DOMINICAN, "3S / AH AC AD TD", scores=[20, 17])
    assert (score.totals, score.winner) == ((21, 25), 0)


def test_two_dominican_sides_that_meet_their_needs_play_on():
    score = scored(DOMINICAN, "3S / TD", scores=[20, 19])
    assert (score.totals, score.winner) == ((21, 21), None)


def test_the_sweeps_of_a_dominican_side_in_need_still_cancel():
    assert scored(DOMINICAN, "3C / 4C", scores=[18, 0], sweeps=[2, 3]).points == (0, 1)


def test_at_another_target_a_dominican_side_scores_as_usual():
    assert scored(DOMINICAN | {"target": 31}, "AH TD / 4C", scores=[18, 0]).points[0] == 6
