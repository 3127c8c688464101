from random import Random

from game.engine import Rules, write_move
from game.engine.cards import ACES, BIG_CASSINO, LITTLE_CASSINO, union
from game.mina.amateurs import Amateur
from tests.engine.tables import position
from tests.mina.games import round_of, view

FLAWLESS = Amateur(memory=1, eye=1, ambition=1, foresight=1)
STOCK = "JC JD JH JS QC QD QH QS"


def played(amateur, state):
    return write_move(amateur.move(view(state), Random(1)))


def test_a_dull_eye_misses_the_second_set():
    state = position("9H / KC", "9S 5D 4C KH", stock=STOCK)
    assert played(FLAWLESS, state) == "capture 9H 4C 5D 9S"
    assert played(FLAWLESS._replace(eye=0), state) in ("capture 9H 9S", "capture 9H 4C 5D")


def test_a_dull_eye_misses_a_sum_of_three_cards():
    state = position("9H / KC", "2S 3D 4C", stock=STOCK)
    assert played(FLAWLESS, state) == "capture 9H 2S 3D 4C"
    assert played(FLAWLESS._replace(eye=0), state) == "trail 9H"


def test_a_dull_eye_still_makes_a_full_capture_when_it_must():
    state = position("9H / KC", "9S", [(9, "5D 4C", 0)], rules={"full_captures": True})
    assert played(FLAWLESS._replace(eye=0), state) == "capture 9H 4C 5D 9S"


def test_without_ambition_no_build_comes_to_mind():
    seen = view(position("8H 3S / KC KD", "5D 8C", stock=STOCK))
    assert any(move.value for move in FLAWLESS.noticed(seen, Random(1)))
    assert not any(move.value for move in FLAWLESS._replace(ambition=0).noticed(seen, Random(1)))


def test_without_foresight_a_build_is_worth_any_risk():
    # Both of the other player's cards are eights, as counting the piles would show.
    state = position("8H AS / 8D 8C", "7H 2S 6C")
    gone = view(state).unseen & ~state.hands[1]
    state = state._replace(piles=(gone & 0x3333333333333, gone & 0xCCCCCCCCCCCCC))
    assert played(FLAWLESS._replace(foresight=0), state).startswith("build 8 AS")
    assert not played(FLAWLESS, state).startswith("build")


def test_forgetting_muddles_ordinary_cards_but_not_the_count_or_the_prizes():
    seen = round_of(Rules(), 1)[30].view()
    recalled = FLAWLESS._replace(memory=0).recalled(seen, Random(1))
    assert recalled.unseen & union(seen.piles)
    for real, imagined in zip(seen.piles, recalled.piles, strict=True):
        prizes = ACES | BIG_CASSINO | LITTLE_CASSINO
        assert (imagined.bit_count(), imagined & prizes) == (real.bit_count(), real & prizes)
    assert FLAWLESS.recalled(seen, Random(1)) == seen
