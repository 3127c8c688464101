"""Playing sampled states forward, all in step, with the evaluator choosing for every seat.

Each seat chooses from its own view of the sampled state, so nobody in a play-out peeks either.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from game.engine import Move, State, View, advance, score_round, view_of
from game.engine.rules import HAND_SIZE
from game.mina.arrays import Floats
from game.mina.batches import STAND
from game.mina.evaluator import Evaluator, best_of_each
from game.mina.options import between_deals, options_of
from game.mina.standings import lead_of

# In Draw, where no deal ends, a play-out stops after this many more turns of one's own.
_DRAW_TURNS = 2


def horizon(view: View) -> int:
    """How many moves a play-out makes after the one that it tests."""
    players, others = view.rules.players, sum(view.hand_sizes) - 1
    if view.rules.draw and view.stock_size:
        return min(others + view.stock_size, _DRAW_TURNS * players)
    return min(others, HAND_SIZE * players)


def play_out(
    evaluator: Evaluator, starts: Sequence[tuple[State, Move]], turns: int, leanings: Floats
) -> Floats:
    """For each state and move, the mover's expected lead `turns` moves later.

    The states differ only in hidden cards, so the same seat is to move in all of them throughout.
    """
    first = starts[0][0]
    states, moves = map(list, zip(*starts, strict=True))
    for _ in range(turns):
        states = list(map(advance, states, moves))
        moves = _best_moves(evaluator, states, leanings)

    seat, last = first.turn, states[0]
    if sum(last.hands).bit_count() == 1 and not last.stock:
        scores = (score_round(state).points for state in map(advance, states, moves))
        return np.array([lead_of(points, first.rules.side_of(seat)) for points in scores])
    if last.turn == seat:
        views = [view_of(state, seat) for state in states]
        return evaluator.leads(views, [[move] for move in moves], leanings)
    look = between_deals if sum(last.hands).bit_count() == 1 and not last.rules.draw else view_of
    views = [look(state, seat) for state in map(advance, states, moves)]
    return evaluator.leads(views, [[STAND]] * len(views), leanings)


def _best_moves(evaluator: Evaluator, states: list[State], leanings: Floats) -> list[Move]:
    """Many states look the same to the mover, and many leave no choice. Neither costs a look."""
    seat = states[0].turn
    keys = [(state.hands[seat], state.loose, state.builds, state.piles) for state in states]
    best, undecided, views, options = {}, [], [], []
    for key, state in dict(zip(keys, states, strict=True)).items():
        moves = options_of(state)
        best[key] = moves[0]
        if len(moves) > 1:
            undecided.append(key)
            views.append(view_of(state, seat))
            options.append(moves)
    if undecided:
        moves = list(chain.from_iterable(options))
        chosen = best_of_each(evaluator.leads(views, options, leanings), options)
        best.update(zip(undecided, (moves[index] for index in chosen.tolist()), strict=True))
    return [best[key] for key in keys]
