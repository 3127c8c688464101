import pytest

from game.engine import IllegalMove, Kind, write_move
from game.engine.selections import Selection, move_from, readings
from tests.engine.tables import cards, position

THREE_WAYS = position("3D 3H 6S / KC KD KH", "AH 2C 5C")


def select(card, table=""):
    return Selection(cards(card), cards(table))


def test_a_selection_may_mean_several_moves():
    assert list(map(write_move, readings(THREE_WAYS, select("3D", "AH 2C")))) == [
        "capture 3D AH 2C",
        "build 3 3D AH 2C",
        "build 6 3D AH 2C",
    ]


def test_the_game_never_picks_between_two_builds():
    with pytest.raises(IllegalMove, match="can build 3 or 6"):
        move_from(THREE_WAYS, select("3D", "AH 2C"), Kind.BUILD, None)
    assert move_from(THREE_WAYS, select("3D", "AH 2C"), Kind.BUILD, 6).value == 6


@pytest.mark.parametrize(
    ("selection", "reason"),
    [
        (select("3D", "5C"), "To build 8 you need an 8 left in your hand"),
        (select("6S", "5C"), "5♣ doesn't make 6"),
        (select("", "5C"), "Choose a card from your hand"),
    ],
)
def test_a_selection_that_means_nothing_gets_the_nearest_reason(selection, reason):
    with pytest.raises(IllegalMove, match=reason):
        readings(THREE_WAYS, selection)
