"""Playing sampled states forward, all in step, with the evaluator choosing for every seat.

Each seat chooses from its own view of the sampled state, so nobody in a play-out peeks either.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np

from game.engine import Move, State, View, advance, score_round, view_of
from game.engine.rules import HAND_SIZE
from game.mina.arrays import Floats
from game.mina.batches import STAND
from game.mina.evaluator import Evaluator, Positions, best_of_each, evaluator_for
from game.mina.options import afford, between_deals, options_of, richness
from game.mina.sampling import sample_states
from game.mina.standings import lead_of

# In Draw, where no deal ends, a play-out stops after this many more turns of one's own.
_DRAW_TURNS = 2
# The turns that all of one decision's play-outs may take, on an ordinary table.
_TURNS = 280
_FEWEST_HANDS, _MOST_HANDS = 6, 64
# The evaluator's first impression counts for as much as this many play-outs.
_FIRST_IMPRESSION = 16


class Outcomes(NamedTuple):
    """Where the play-outs ended: the first move's against each hand, then the next move's."""

    positions: Positions
    leads: Floats
    weights: Floats
    """By hand. They add up to 1."""
    trust: float
    """The share that the play-outs deserve, against the evaluator's first impression."""


def play_sampled(
    view: View, moves: Sequence[Move], leanings: Floats, shares: int, rng: Random
) -> Outcomes | None:
    """Each move gets one of `shares` parts of the budget, if that is enough to be of any use."""
    turns = horizon(view)
    hands = min(afford(view, _TURNS) // (shares * (turns + 1)), _MOST_HANDS)
    if hands < _FEWEST_HANDS:
        return None
    # Play-outs keep in step, so none may end early. Counting out is judged from where they stop.
    to_the_end = view._replace(rules=replace(view.rules, count_out=False))
    states = sample_states(to_the_end, leanings, hands, rng)
    starts = [(state, move) for move in moves for state in states]
    positions, leads = play_out(evaluator_for(view.rules), starts, turns, leanings)
    is_final = not view.stock_size and not turns
    trust = 1 if is_final else hands / (hands + _FIRST_IMPRESSION)
    return Outcomes(positions, leads, np.array(list(states.values())) / hands, trust)


def horizon(view: View) -> int:
    """How many moves a play-out makes after the one that it tests."""
    players, others = view.rules.players, sum(view.hand_sizes) - 1
    if view.rules.draw and view.stock_size:
        return min(others + view.stock_size, _DRAW_TURNS * players)
    return min(others, HAND_SIZE * players)


def play_out(
    evaluator: Evaluator, starts: Sequence[tuple[State, Move]], turns: int, leanings: Floats
) -> tuple[Positions, Floats]:
    """For each state and move, the mover's position and expected lead `turns` moves later.

    The states differ only in hidden cards, so the same seat is to move in all of them throughout.
    """
    first = starts[0][0]
    states, moves = map(list, zip(*starts, strict=True))
    for _ in range(turns):
        states = list(map(advance, states, moves))
        moves = _best_moves(evaluator, states, leanings)

    seat, last = first.turn, states[0]
    is_last_card = sum(last.hands).bit_count() == 1
    ends_round = is_last_card and not last.stock
    look: Callable[[State, int], View] = view_of
    if ends_round or last.turn != seat:
        states, moves = list(map(advance, states, moves)), [STAND] * len(states)
        if is_last_card and not ends_round and not last.rules.draw:
            look = between_deals
    views = [look(state, seat) for state in states]
    positions = Positions.of(views, [[move] for move in moves], leanings[:, None])
    if not ends_round:
        return positions, evaluator.judge(positions.prospects())
    side = first.rules.side_of(seat)
    return positions, np.array([lead_of(score_round(state).points, side) for state in states])


def _best_moves(evaluator: Evaluator, states: list[State], leanings: Floats) -> list[Move]:
    """No look is spent on states that are alike to the mover, on a forced move or a last card."""
    seat = states[0].turn
    keys = [(state.hands[seat], state.loose, state.builds, state.piles) for state in states]
    best, undecided, views, options = {}, [], [], []
    for key, state in dict(zip(keys, states, strict=True)).items():
        moves = options_of(state)
        if state.hand.bit_count() == 1:
            moves = [max(moves, key=richness)]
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
