from game.engine import Replay, view_of
from tests.engine.tables import cards, position


def test_a_view_is_the_same_wherever_the_hidden_cards_lie():
    one = position("8S / KC", "5H", stock="2C 3C")
    other = position("8S / 3C", "5H", stock="KC 2C")
    assert view_of(one, 0) == view_of(other, 0)
    assert view_of(one, 1) != view_of(other, 1)


def test_a_view_remembers_the_turns_watched():
    replay = Replay(position("5S 2C / KC KD", "5H")).play_all(["capture 5S 5H", "trail KC"])
    view = replay.view()
    assert [(turn.seat, turn.is_sweep) for turn in view.watched] == [(0, True), (1, False)]
    assert view.unseen.bit_count() == 48
    assert not view.unseen & cards("5S 5H KC 2C")
