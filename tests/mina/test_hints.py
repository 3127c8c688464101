from itertools import islice

import pytest

from game import engine, mina
from game.engine import PRESETS, IllegalMove, parse_move
from tests.engine.tables import position
from tests.mina.claims import CLAIMS
from tests.mina.games import composed, from_play, round_of, view

EXAMPLES = [
    (
        position("TD / 2C", "6S 4S KH"),
        "capture TD 6S 4S",
        "Takes Big Cassino and two spades (three cards, counting your 10♦).",
    ),
    (
        position("9H 4C / 2C 3C", "5D 9S", piles="9D / 9C"),
        "build 9 4C 5D 9S",
        "Nobody else can hold a 9, so this build can't be captured by anyone else.",
    ),
    (
        position("9H 4C / 2C 3C", "5D", piles="9D 9S / 9C"),
        "build 9 4C 5D",
        "The other three 9s are gone, so this build can't be captured by anyone else"
        " unless it is raised.",
    ),
    (
        position("4H KC / 2C 3C", "6D"),
        "trail KC",
        "Trailing 4♥ would leave a sweep for a 10.",
    ),
    (
        position("8H / 2C", "8S 5D 3C 9H"),
        "capture 8H 8S",
        "Takes one spade (two cards, counting your 8♥),"
        " since taking more would leave a sweep for a 9.",
    ),
    (
        position("2H 9C / 7C", builds=[(7, "3D 4D", 1)]),
        "build 9 2H 3D 4D",
        "Raises the build of 7 to 9 and takes it over for your 9.",
    ),
]


@pytest.mark.parametrize(("state", "move", "sentence"), EXAMPLES)
def test_wording(state, move, sentence):
    assert mina.explain(view(state), parse_move(move)) == sentence


def test_every_kind_of_claim_is_made_and_is_true_whenever_it_is():
    states = [replay.state for rules in PRESETS.values() for replay in round_of(rules, 3)]
    states += [replay.state for replay in from_play(60, seed=5)]
    states += [*map(composed, range(60)), *(state for state, _, _ in EXAMPLES)]
    made = set()
    for state in states:
        for move in islice(engine.legal_moves(state), 12):
            sentence = mina.explain(view(state), move)
            found = [match for pattern in CLAIMS if (match := pattern.search(sentence))]
            assert found, sentence
            for match in found:
                assert CLAIMS[match.re](state, move, *match.groups()), (sentence, state)
                made.add(match.re)
    assert made == set(CLAIMS)


def test_a_hint_is_the_experts_move_and_asking_again_gives_the_same():
    for replay in from_play(8, seed=6):
        seen = replay.view()
        move = mina.choose(seen, "expert", seed="hint")
        assert mina.hint(seen) == mina.hint(seen) == (move, mina.explain(seen, move))


def test_an_illegal_move_gets_no_explanation():
    with pytest.raises(IllegalMove):
        mina.explain(view(position("4H / 2C", "6D")), parse_move("capture 4H 6D"))
