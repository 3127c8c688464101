import pytest

from game.engine.selections import Selection
from game.engine.sums import partial_sum
from tests.engine.tables import cards, position


@pytest.mark.parametrize(
    ("hand", "loose", "taken", "expected"),
    [
        ("8S KD", "2C 6H", "2C", ("capture", 8, 2)),
        ("8S KD", "2C 9H", "2C", ("capture", 8, 2)),
        ("8S KD", "8D 5H 3C", "8D 5H", ("capture", 8, 5)),
        ("4S 9D", "2C 3H", "2C", ("build", 9, 6)),
        ("4S 9D", "2C 2H 3H", "2C", ("capture", 4, 2)),
        ("3S TD", "5C KH", "5C", None),
        ("8S KD", "5C 6H", "5C 6H", None),
        ("8S KD", "9C", "9C", None),
        ("8S KD", "2C QH", "2C QH", None),
    ],
)
def test_a_sum_on_its_way(hand, loose, taken, expected):
    state = position(f"{hand} / KC JD", loose)
    assert partial_sum(state, Selection(cards(hand.split()[0]), cards(taken))) == expected


def test_a_build_joins_a_sum_only_at_its_own_value_or_by_a_raise():
    state = position("2S 8S / 6D KC", "5C 3H", [(6, "4H 2H", 1)])
    assert partial_sum(state, Selection(cards("8S"), cards("4H 2H"))) is None
    assert partial_sum(state, Selection(cards("2S"), cards("4H 2H 5C"))) == ("build", 8, 5)


def test_a_royal_ace_counts_toward_fourteen():
    state = position("AS 2D / KC KD", "QH 2C", rules={"royal": True})
    assert partial_sum(state, Selection(cards("AS"), cards("QH"))).to_go == 2
