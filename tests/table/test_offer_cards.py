from game.engine import Replay
from game.pages.table.presenters.offers import offers_for
from tests.engine.tables import position


def test_offers_with_the_same_words_draw_different_cards():
    view = Replay(position("9S KS / KC KD", "9H 9D 9C 6H 5H 4H 3H 2H AC")).view(0)
    drawn = [tuple(o.drawn) for o in offers_for(view).buttons if o.is_full and o.move.taken]
    assert len(set(drawn)) == len(drawn) > 1
