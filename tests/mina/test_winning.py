"""Near the end of a match the expert plays to win it, and not for the round's points."""

import numpy as np
import pytest

from game import engine, mina
from game.engine import PRESETS, Rules, view_of, write_move
from game.mina.evaluation.batches import STAND
from game.mina.evaluation.positions import Positions
from game.mina.evaluation.prices import lead_of
from game.mina.evaluation.winning import NOBODY, match_worth, winning_chances
from tests.engine.tables import EVERY_MIX, opening
from tests.mina.games import opening_with, round_of, view


def as_it_stands(seen):
    return Positions.of([seen], [[STAND]], np.zeros((seen.rules.players, 1, 52), np.float32))


def chances(state, *leads, seat=0):
    seen = view_of(state, seat)
    return winning_chances(seen, as_it_stands(seen), np.float32(leads)[:, None])[:, 0]


@pytest.mark.parametrize(
    ("preset", "hand", "loose", "sure"),
    [
        ("classic", "5C 7H 9C TD", "AC 5D TH KH", "capture TD TH"),
        ("royal", "AC 4S 9D QC", "AD 7C TD TC", "capture AC AD"),
        ("three-handed", "2C TD 9S TS", "7S 3C 3H 5S", "capture TD 3H 7S"),
    ],
)
def test_needing_one_point_she_makes_sure_of_it(preset, hand, loose, sure):
    rules = PRESETS[preset]
    near = opening_with(hand, loose, rules, (20, 5, 5)[: rules.sides])
    assert write_move(mina.choose(view(near), "expert")) == sure
    assert write_move(mina.choose(view(opening_with(hand, loose, rules)), "expert")) != sure


def test_far_from_the_target_a_position_is_worth_its_lead():
    seen, leads = view(opening(Rules(), 1)), np.float32([1.5])
    assert match_worth(seen, as_it_stands(seen), leads, np.array([NOBODY])) is leads


@pytest.mark.parametrize("preset", PRESETS)
def test_level_sides_have_even_chances_and_a_lead_adds_to_them(preset):
    rules = PRESETS[preset]
    state = opening(rules, 1)._replace(scores=(rules.target - 4,) * rules.sides)
    behind, level, ahead = chances(state, -1, 0, 1)
    assert behind < level < ahead
    assert level == pytest.approx(1 / rules.sides, abs=0.06)


@pytest.mark.parametrize("rules", EVERY_MIX[::37])
def test_after_the_last_card_the_chance_is_the_result(rules):
    last = round_of(rules, 0)[-1].state
    end = engine.play(last, engine.candidate_moves(last)[0])
    end = end._replace(scores=tuple(rules.target + side for side in range(rules.sides)))
    score = engine.score_round(end)
    for side in range(rules.sides):
        (chance,) = chances(end, lead_of(score.points, side), seat=side)
        if score.winner is None:
            assert 0 < chance < 1
        else:
            assert chance == pytest.approx(float(score.winner == side), abs=1e-3)


def test_on_19_a_dominican_side_takes_big_cassino_before_anything():
    hand, loose = "8C 7H 9C TH", "AS 2S 5S TD"
    near = opening_with(hand, loose, PRESETS["dominican"], (19, 5))
    assert mina.choose(view(near), "expert").taken & engine.parse_card("TD")
