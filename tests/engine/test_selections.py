import pytest

from game.engine import IllegalMove, Kind, read_position, write_move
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


def build_refusal(written, card, table):
    with pytest.raises(IllegalMove) as refusal:
        move_from(read_position(written), select(card, table), Kind.BUILD, None)
    return refusal.value.message


@pytest.mark.parametrize(
    ("hand", "table", "royal", "reason"),
    [
        ("8S 3H", "5C", False, "8♠ and 5♣ make 13, and builds stop at 10."),
        ("8S 9H", "5C", False, "8♠ and 5♣ make 13, and builds stop at 10."),
        ("QS 9H", "5C", True, "Q♠ and 5♣ make 17, and builds stop at 14."),
        ("8S 3H", "5C", True, "To build 13 you need a king left in your hand."),
        ("8S 3H", "8C", False, "To build 8 you need an 8 left in your hand."),
        ("8S 3H", "JD", False, "A jack has no value, so it is never part of a sum or a build."),
        (
            "8S 9H",
            "5C 4D",
            False,
            "8♠, 5♣ and 4♦ make 17, and builds stop at 10."
            " Nor do they split into equal sets of that or less.",
        ),
    ],
)
def test_a_build_that_is_too_high_says_so(hand, table, royal, reason):
    written = {"rules": {"royal": royal}, "hands": [hand.split(), ["KC"]], "loose": table.split()}
    assert build_refusal(written, hand.split()[0], table) == reason


@pytest.mark.parametrize(
    ("card", "loose", "reason"),
    [
        ("5D", "", "5♦ on 7 makes 12, and builds stop at 10."),
        ("5D", "6H", "6♥ and 5♦ don't add up to 7."),
        ("2H", "6H", "6♥ doesn't make 9."),
        ("2H", "AS", "Only your hand card raises a build: 2♥ on 7 makes 9, not 10."),
    ],
)
def test_a_refusal_to_build_on_a_build_names_the_number_that_was_meant(card, loose, reason):
    written = {
        "hands": [["5D", "2H", "9S", "TC"], ["7S"]],
        "loose": ["6H", "AS"],
        "builds": [{"value": 7, "cards": ["4H", "3C"], "owner": 1}],
    }
    assert build_refusal(written, card, f"4H 3C {loose}") == reason
