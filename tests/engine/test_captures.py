import pytest

from game import engine
from tests.engine.tables import after, cards, crowded, listed, position, refusal


def test_a_capture_moves_the_cards_to_the_pile():
    state = after(position("8S KH / KC KD", "8D 5H 3C 2C"), "capture 8S 8D 5H 3C")
    assert state.piles == (cards("8S 8D 5H 3C"), 0)
    assert (state.loose, state.hands[0]) == (cards("2C"), cards("KH"))
    assert (state.last_capturer, state.turn, state.sweeps) == (0, 1, (0, 0))


def test_capturing_is_optional_and_may_leave_groups():
    assert listed(position("8S / KC", "8D 5H 3C")) == {
        "trail 8S",
        "capture 8S 8D",
        "capture 8S 3C 5H",
        "capture 8S 3C 5H 8D",
    }


@pytest.mark.parametrize(
    ("move", "code", "message"),
    [
        ("capture 8S 7H 7C 2D", "no_split", "7♥, 7♣ and 2♦ don't split into eights."),
        ("capture 8S 7H 2D", "no_split", "7♥ and 2♦ don't add up to 8."),
        ("capture 8S 7H", "no_split", "7♥ doesn't make 8."),
        ("capture QS QH QC", "face_takes_one", "A queen takes only one queen."),
        ("capture QS 7H", "face_needs_match", "A queen takes only another queen."),
        ("capture 8S", "nothing_selected", "Choose the table cards to capture."),
        ("capture 8S 8D", "not_on_table", "8♦ is not on the table."),
        ("capture 7S 7H", "not_in_hand", "7♠ is not in your hand."),
        ("capture 8S 5H", "part_of_build", "A build is taken whole, never card by card."),
    ],
)
def test_a_refusal_says_why(move, code, message):
    state = position("8S QS / 9C 7S", "7H 7C 2D QH QC", [(9, "5H 4C", 1)])
    assert refusal(state, move) == (code, message)


def test_a_build_is_no_part_of_a_sum():
    state = position("9S / 7S", "2D", [(7, "4H 3C", 1)])
    assert refusal(state, "capture 9S 4H 3C 2D")[0] == "wrong_build_value"


def test_a_full_capture_names_what_was_missed():
    rules = {"full_captures": True}
    state = position("8S / 8C", "8D 5H 3C", [(8, "6H 2H", 1)], rules=rules)
    assert "take the build of 8" in refusal(state, "capture 8S 8D 5H 3C")[1]
    assert "take 5♥+3♣" in refusal(state, "capture 8S 8D 6H 2H")[1]


def test_a_face_card_takes_one_even_with_full_captures():
    state = position("QS / KC", "QH QC", rules={"full_captures": True})
    assert listed(state) == {"trail QS", "capture QS QH", "capture QS QC"}


def test_a_ten_can_take_all_39_number_cards():
    state = crowded("TS")
    numbers = state.loose & ~engine.cards.FACES
    assert engine.is_legal(state, engine.Move(engine.Kind.CAPTURE, cards("TS"), numbers))
    # Without the aces and a 6 the total still divides, but the 9s have no partners.
    numbers &= ~cards("AS AH AD AC 6S")
    assert not engine.is_legal(state, engine.Move(engine.Kind.CAPTURE, cards("TS"), numbers))
