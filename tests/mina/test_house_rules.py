import pytest

from game import engine, mina
from game.mina.advice.review import Moment, grade_some
from tests.engine.tables import position
from tests.mina.games import opening_with, view

STOCK = "2D 3D 5D 7D 8D 9H 8H 7H"


def chosen(state, level="expert"):
    return engine.write_move(mina.choose(view(state), level))


def test_she_takes_every_court_card_that_she_may():
    state = position("QS 2H / 9C 9D", "QH QC QD KS 6C", stock=STOCK, rules={"courts": "odd"})
    assert (
        chosen(state._replace(hands=(engine.parse_card("QS"), state.hands[1])))
        == "capture QS QH QD QC"
    )


def test_she_takes_an_open_build_in_a_sum():
    builds = [(6, "4H 2S", 1)]
    state = position("TD KH / 6S KC", "4S QC", builds, stock=STOCK, rules={"open_builds": True})
    assert chosen(state) == "capture TD 2S 4S 4H"


def test_she_adds_to_a_partners_build_that_nobody_else_can_take():
    state = position(
        "2S / KH / 6S / KD",
        "4S QC",
        [(6, "4H 2C 6H", 2)],
        piles="6D / 6C / /",
        rules={"partners": True, "partner_builds": True},
    )
    assert chosen(state) == "build 6 2S 2C 4S 4H 6H"


COUNTING = position(
    "AH 9S / 4C 4D", "AC 9C 5S 4S 6S 3S", stock=STOCK, scores=[19, 20], rules={"count_out": True}
)


@pytest.mark.parametrize("level", mina.LEVELS)
def test_every_level_counts_out(level):
    assert chosen(COUNTING, level) == "capture AH AC"


def test_the_review_finds_no_fault_in_counting_out():
    (grade,) = grade_some([Moment(0, view(COUNTING), engine.parse_move("capture AH AC"))], 9).grades
    assert grade.cost == 0


def test_in_a_race_to_count_out_she_tries_a_move_that_wins_few_points():
    race = opening_with("AD 6D 7H JC", "3H 4S 9S TH", engine.Rules(count_out=True), (20, 20))
    assert chosen(race, "expert") != "capture 7H 3H 4S"
