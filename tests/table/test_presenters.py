import pytest

from game.engine import Replay
from game.pages.table.presenters.board import Board
from game.pages.table.presenters.sheets import sheet_of
from game.templatetags.cards import with_chips
from game.wording.narration import spoken
from game.wording.text import You, unmarked
from tests.engine.tables import position

NAMES = [You("You"), "Mina"]


def board(state, *moves):
    return Board(Replay(state).play_all(moves).view(0), NAMES)


def cells(board):
    return {cell.face.code: place for place, cell in enumerate(board.felt.cells) if cell}


def test_loose_cards_keep_their_places_and_a_trail_fills_the_gap():
    state = position("5S 9S / KC KD", "2C 5H 7D JC")
    before = cells(board(state))
    after = cells(board(state, "capture 5S 5H", "trail KC"))
    assert after == {"KC" if code == "5H" else code: place for code, place in before.items()}


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("trail 2H", "You trailed 2♥."),
        ("capture 9S 9D", "You took 9♦ with 9♠."),
        ("capture 7D 4C 3H 5S 2D", "You took the build (4♣+3♥) and 5♠+2♦ with 7♦."),
        ("build 7 2H 5S", "You put 2♥ on 5♠ to build 7."),
        ("build 9 2H 4C 3H 9D", "You raised 7 to 9 with 2♥, adding 9♦."),
        ("build 7 2H 5S 4C 3H", "You added 5♠ and 2♥ to the build of 7."),
    ],
)
def test_moves_are_told_in_words(move, words):
    state = position("2H 7D 9S / 7S KC KD", "5S 2D 9D", [(7, "4C 3H", 1)])
    assert str(board(state, move).recent[-1]) == words


def test_cards_are_spelled_out_for_a_screen_reader():
    assert spoken("took 10♦+Q♠") == "took 10 of diamonds plus queen of spades"


def test_a_build_is_spoken_whole():
    (stack,) = board(position("KS / 8C", builds=[(8, "5H 3C 8D", 1)])).felt.builds
    assert stack.spoken == (
        "Multiple build of 8, owned by Mina: 5 of hearts plus 3 of clubs; 8 of diamonds"
    )


def test_the_counter_counts_each_sides_cards():
    counter = board(position("AS / AH", piles="AD 2S 3S / TD")).counter
    assert counter.counts == [("You", 3), ("Mina", 1)]


def test_the_sheet_explains_leftovers_and_ties():
    state = position("5H / KC", "5D", piles=" / 3C 4C 6C", scores=[21, 21])
    sheet = sheet_of(Replay(state).play_all(["capture 5H 5D", "trail KC"]), 3, NAMES, first_seat=1)
    assert (sheet.sides, sheet.points, sheet.totals) == (("Mina", "You"), (0, 1), (21, 22))
    assert list(map(unmarked, sheet.notes)) == [
        "You captured last, and so took K♣.",
        "Most cards is tied, so nobody scores it.",
        "Most spades is tied, so nobody scores it.",
    ]


def test_text_around_a_chip_stays_text():
    assert with_chips("<i>5♥").startswith("&lt;i&gt;<b ")
