import pytest

from game.engine import Replay, check, parse_move
from game.mina.advice.review import drawback
from tests.engine.tables import position
from tests.mina.games import last_deal

STOCK = "2C 2D 6C 6D 6H 6S JC JD"


def reason(state, move, better):
    view, moves = Replay(state).view(), [parse_move(move), parse_move(better)]
    for one in moves:
        check(view, one)
    return str(drawback(view, *moves))


@pytest.mark.parametrize(
    ("hand", "loose", "move", "better", "expected"),
    [
        ("8S KD", "5H 3C", "trail KD", "capture 8S 5H 3C", "passes up taking the whole table"),
        ("4S KD", "3C", "trail 4S", "trail KD", "a 7 take the whole table"),
        ("9S KD", "8H AC QS", "trail KD", "capture 9S 8H AC", "leaves the points in A♣"),
        ("TD KD", "QS", "trail TD", "trail KD", "puts the points in 10♦"),
        ("3S 8D", "5H QS", "build 8 3S 5H", "trail 3S", "may hold an 8"),
        ("8S KD", "8H 5H 3C QS JS", "capture 8S 8H", "capture 8S 8H 5H 3C", "could win four"),
        ("8S KD", "8H QS JS", "trail KD", "capture 8S 8H", "a capture of two cards"),
        ("3S 8D", "5H QS", "trail 3S", "build 8 3S 5H", "lays 3♠ down"),
        ("3S 8D", "5H 8H QS", "capture 8D 8H", "build 8 3S 5H 8H", "takes two cards now"),
        ("9S KD", "QS", "trail 9S", "trail KD", "spends 9♠"),
        ("8S KD", "8H 8C QS JS", "capture 8S 8H", "capture 8S 8C", "less on average"),
    ],
)
def test_the_weightiest_fact_is_given(hand, loose, move, better, expected):
    assert expected in reason(position(f"{hand} / 4D QH", loose, stock=STOCK), move, better)


@pytest.mark.parametrize(
    ("owner", "expected"), [(1, "leaves the build of 5"), (2, "passes up a capture")]
)
def test_only_an_opponents_build_is_one_to_steal(owner, expected):
    state = position(
        "5S KD / 5D QH / 5C 9H / 7C 7D", "QS", [(5, "3C 2H", owner)], rules={"partners": True}
    )
    assert expected in reason(state, "trail KD", "capture 5S 3C 2H")


def test_the_last_deal_is_said_to_be_countable():
    state = last_deal("9S KD / 4D QH", "QS", pile="")
    assert "card is known" in reason(state, "trail 9S", "trail KD")


def test_a_missed_chance_to_count_out_is_named():
    state = position("AS KD / 4D QH", "AH QS", scores=[19, 0], rules={"count_out": True})
    assert "passes up reaching the target" in reason(state, "trail KD", "capture AS AH")


def test_a_risk_that_the_better_move_shares_is_no_reason():
    state = position("4S 7D 9D / 4D QH", "5H 3H QS", stock=STOCK)
    assert "take the build from you" not in reason(state, "build 7 4S 3H", "build 9 4S 5H")


def test_a_partners_card_is_no_risk_to_the_partners_build():
    rules = {"partners": True, "partner_builds": True}
    state = position("2S KD / 9D QH / 5C 9H / 7C 7D", "3D", [(5, "3C 2H", 2)], rules=rules)
    assert "take the build from you" not in reason(state, "build 5 2S 3D 3C 2H", "trail KD")
