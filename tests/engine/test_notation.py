import pytest

from game.engine import DECK, Unreadable, parse_card, parse_move, write_card, write_move
from tests.engine.tables import cards


def test_card_order_is_by_rank_then_suit():
    texts = [write_card(card) for card in DECK]
    assert texts == [rank + suit for rank in "A23456789TJQK" for suit in "SHDC"]
    assert tuple(map(parse_card, texts)) == DECK


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("trail 5h", "trail 5H"),
        ("  CAPTURE  8s,8d, 5H\t3c ", "capture 8S 3C 5H 8D"),
        ("build 10 10d 10S", "build 10 TD TS"),
    ],
)
def test_input_is_forgiving(text, written):
    assert write_move(parse_move(text)) == written


def test_the_hand_card_may_stand_anywhere_when_the_hand_is_known():
    assert write_move(parse_move("capture 3C 8S 5H", cards("8S KH"))) == "capture 8S 3C 5H"


@pytest.mark.parametrize(
    "text",
    [
        *("", "pass", "trail", "trail 5H 3C", "trail 1H", "capture 8S 8S", "capture 8S 3C 3C"),
        *("build 3H 5C", "build ٨ 3H 5C", "build -8 3H 5C", "build 8", "trail 5H\0", None, ["x"]),
        pytest.param(f"build {'9' * 5000} 3H 5C", id="huge value"),
    ],
)
def test_anything_else_is_unreadable(text):
    with pytest.raises(Unreadable) as caught:
        parse_move(text)
    assert len(caught.value.message) < 100
