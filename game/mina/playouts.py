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
from game.mina.arrays import Floats, Ints
from game.mina.batches import STAND, batch_of
from game.mina.counting_out import NOBODY, move_to_count_out, sides_counted_out
from game.mina.evaluator import Positions, best_of_each, evaluator_for
from game.mina.options import afford, between_deals, options_of, richness
from game.mina.sampling import sample_states
from game.mina.standings import lead_of
from game.mina.winning import may_count_out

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
    winners: Ints | int
    """The side that counted out on the way, as `sides_counted_out` gives it."""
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
    # Play-outs keep in step, so none may end early.
    to_the_end = view._replace(rules=replace(view.rules, count_out=False))
    states = sample_states(to_the_end, leanings, hands, rng)
    starts = [(state, move) for move in moves for state in states]
    ends = play_out(view, starts, turns, leanings)
    is_final = not view.stock_size and not turns
    trust = 1 if is_final else hands / (hands + _FIRST_IMPRESSION)
    return Outcomes(*ends, np.array(list(states.values())) / hands, trust)


def horizon(view: View) -> int:
    """How many moves a play-out makes after the one that it tests."""
    players, others = view.rules.players, sum(view.hand_sizes) - 1
    if view.rules.draw and view.stock_size:
        return min(others + view.stock_size, _DRAW_TURNS * players)
    return min(others, HAND_SIZE * players)


def play_out(
    view: View, starts: Sequence[tuple[State, Move]], turns: int, leanings: Floats
) -> tuple[Positions, Floats, Ints | int]:
    """For each state and move, the viewer's position and lead `turns` moves later, and any winner.

    The states differ only in hidden cards, so the same seat is to move in all of them throughout.
    """
    seat = view.seat
    states, moves = map(list, zip(*starts, strict=True))
    winners: Ints | int = NOBODY
    for _ in range(turns):
        states = list(map(advance, states, moves))
        if may_count_out(view):
            batch = batch_of([view_of(state, seat) for state in states])
            winners = sides_counted_out(view, batch, winners)
        moves = _best_moves(view, states, leanings)

    last = states[0]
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
        return positions, evaluator_for(view.rules).judge(positions.prospects()), winners
    side = view.rules.side_of(seat)
    leads = np.array([lead_of(score_round(state).points, side) for state in states])
    return positions, leads, winners


def _best_moves(view: View, states: list[State], leanings: Floats) -> list[Move]:
    """No look is spent on states that are alike to the mover, on a forced move or a last card."""
    evaluator, seat, is_race = evaluator_for(view.rules), states[0].turn, may_count_out(view)
    keys = [(state.hands[seat], state.loose, state.builds, state.piles) for state in states]
    best, undecided, views, options = {}, [], [], []
    for key, state in dict(zip(keys, states, strict=True)).items():
        moves = options_of(state)
        if is_race and (
            winning := move_to_count_out(view_of(state, seat)._replace(rules=view.rules), moves)
        ):
            moves = [winning]
        elif state.hand.bit_count() == 1:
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
