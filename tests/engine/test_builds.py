import pytest

from game.engine import Build
from tests.engine.tables import after, cards, position, refusal


def test_a_build_belongs_to_its_maker():
    state = after(position("3H 8S / KC KD", "5C 9D"), "build 8 3H 5C")
    assert state.builds == (Build(8, cards("3H 5C"), owner=0),)
    assert state.builds[0].is_single
    assert state.loose == cards("9D")


def test_several_groups_make_a_multiple_build():
    state = after(position("3H 8S / KC KD", "5C 8D"), "build 8 3H 5C 8D")
    assert not state.builds[0].is_single


def test_raising_takes_the_build_over():
    state = after(position("2H 9S / 7S KC", builds=[(7, "3H 4C", 1)]), "build 9 2H 3H 4C")
    assert state.builds == (Build(9, cards("2H 3H 4C"), owner=0),)


def test_a_raise_may_join_a_build_of_the_new_value():
    state = position("2H 9S / 7S 9C", builds=[(7, "3H 4C", 1), (9, "5D 4D", 1)])
    assert after(state, "build 9 2H 3H 4C 5D 4D").builds == (
        Build(9, cards("2H 3H 4C 5D 4D"), owner=0),
    )


def test_a_card_of_the_value_can_be_laid_on_a_build():
    state = position("8H 8S / 8C KC", builds=[(8, "5H 3C", 1)])
    assert after(state, "build 8 8H 5H 3C").builds == (Build(8, cards("8H 5H 3C"), owner=0),)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("build 8 3S", "nothing_selected"),
        ("build 8 3S JH", "face_has_no_value"),
        ("build 11 3S 2D", "bad_build_value"),
        ("build 0 3S 2D", "bad_build_value"),
        ("build 8 3S 2D", "no_split"),
        ("build 5 3S 2D", "no_capturing_card"),
        ("build 10 3S AH 4C 2D", "bad_raise"),
        ("build 8 3S AH 4C 3D 2C", "one_raise_only"),
        ("build 10 3S 7H 7D", "multiple_build_fixed"),
    ],
)
def test_a_bad_build_is_refused(move, code):
    builds = [(5, "AH 4C", 1), (5, "3D 2C", 1), (7, "7H 7D", 1)]
    assert refusal(position("3S 8S TS / 5S 7S KD", "2D JH", builds), move)[0] == code
