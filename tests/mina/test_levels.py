import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from game import engine, mina, protocol
from game.engine import PRESETS, CassinoError, Replay, write_move
from game.engine.cards import each, union
from tests.engine.tables import crowded, opening, position
from tests.mina.games import composed, from_play, round_of, view

every_level = pytest.mark.parametrize("level", mina.LEVELS)


@every_level
def test_moves_are_legal_under_any_mix_of_settings(level):
    for replay in from_play(60, seed=level):
        assert engine.is_legal(replay.state, mina.choose(replay.view(), level))


@every_level
def test_moves_are_legal_in_composed_positions(level):
    for state in map(composed, range(60)):
        assert engine.is_legal(state, mina.choose(view(state), level))


@every_level
@pytest.mark.parametrize(
    "rules", [{}, {"royal": True, "full_captures": True}, {"tradition": "finnish"}]
)
def test_on_51_loose_cards_the_last_card_captures(level, rules):
    state = crowded("TD", **rules)
    move = mina.choose(view(state), level)
    assert move.kind == "capture"
    assert engine.is_legal(state, move)


@pytest.mark.parametrize("level", ["strong", "expert"])
def test_the_upper_levels_take_a_sweep_full_of_points(level):
    state = position("TD 4H KC / 5C 6C 7C", "AS 2S 7H", stock="3C 3D 3H 3S 9C 9D 9H 9S")
    assert write_move(mina.choose(view(state), level)) == "capture TD AS 2S 7H"


def reshuffled(first, now, rng):
    """The opening, with the cards that the mover still has not seen in one another's places."""
    captors = first.rules.in_force.values.captors
    promised = union(captors[turn.move.value] for turn in now.turns if turn.move.value)
    hidden = list(each(now.view().unseen & ~promised))
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    return first._replace(
        hands=tuple(union(swap.get(card, card) for card in each(hand)) for hand in first.hands),
        stock=tuple(swap.get(card, card) for card in first.stock),
    )


@every_level
@pytest.mark.parametrize("preset", ["classic", "draw", "partnership", "finnish"])
def test_reshuffling_hidden_cards_never_changes_a_move(level, preset):
    history = round_of(PRESETS[preset], 1)
    for now in history[1:22:5]:
        real, other = history[0].state, reshuffled(history[0].state, now, Random(1))
        moves = [write_move(turn.move) for turn in now.turns]
        assert Replay(other).play_all(moves).state.hands != now.state.hands
        request = {"op": "choose", "moves": moves, "level": level, "seed": 7}
        replies = {
            json.dumps(protocol.answer({**request, "position": engine.write_position(state)}))
            for state in (real, other)
        }
        assert len(replies) == 1


@every_level
def test_threads_get_the_same_moves_as_one_caller(level):
    views = [replay.view() for replay in from_play(10, seed=2)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda view: mina.choose(view, level, "seed"), views))
    assert together == [mina.choose(view, level, "seed") for view in views]


@pytest.mark.parametrize(
    ("seen", "level", "code"),
    [
        (view(position("2H / 3H")), "grandmaster", "bad_level"),
        (view(position("/")), "expert", "round_over"),
        (
            Replay(opening(PRESETS["classic"], 1)._replace(turn=0)).view(1),
            "expert",
            "not_your_turn",
        ),
    ],
)
def test_refusals(seen, level, code):
    with pytest.raises(CassinoError) as refusal:
        mina.choose(seen, level)
    assert refusal.value.code == code
