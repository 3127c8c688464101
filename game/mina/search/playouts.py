"""Playing sampled states forward, all in step, with the judge choosing for every seat.

Each seat chooses from its own view of the sampled state, so nobody in a play-out peeks either.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np

from game.engine import Move, State, View, advance, score_round, view_of
from game.engine.rules import HAND_SIZE
from game.engine.scoring import side_counted_out
from game.mina.counting_out import move_to_count_out
from game.mina.evaluation.arrays import Floats, Ints
from game.mina.evaluation.batches import STAND
from game.mina.evaluation.positions import Positions, best_of_each, sizes_of
from game.mina.evaluation.prices import lead_of
from game.mina.evaluation.weights import shipped
from game.mina.evaluation.winning import NOBODY, may_count_out
from game.mina.options import afford, between_deals, options_of, richness
from game.mina.search.sampling import sample_states

# In Draw, where no deal ends, a play-out stops after this many more turns of one's own.
_DRAW_TURNS = 2
# The turns that all of one decision's play-outs may take, on an ordinary table.
_TURNS = 600
_FEWEST_HANDS, _MOST_HANDS = 6, 32
# The judge's first impression counts for as much as this many play-outs.
_FIRST_IMPRESSION = 12


class Outcomes(NamedTuple):
    """Where the play-outs ended: the first move's against each hand, then the next move's."""

    positions: Positions
    leads: Floats
    winners: Ints
    """The side that won the match on the way, as `match_worth` takes it."""
    weights: Floats
    """By hand. They add up to 1."""
    trust: float
    """The share that the play-outs deserve, against the judge's first impression."""


def play_sampled(
    view: View, moves: Sequence[Move], leanings: Floats, shares: int, rng: Random
) -> Outcomes | None:
    """Each move gets one of `shares` parts of the budget, if that is enough to be of any use."""
    turns = horizon(view)
    hands = min(afford(view, _TURNS) // (shares * (turns + 1)), _MOST_HANDS)
    if hands < _FEWEST_HANDS:
        return None
    states = sample_states(to_the_end(view), leanings, hands, rng)
    starts = [(state, move) for move in moves for state in states]
    ends = play_out(view, starts, turns, leanings)
    is_final = not view.stock_size and not turns
    trust = 1 if is_final else hands / (hands + _FIRST_IMPRESSION)
    return Outcomes(*ends, np.array(list(states.values())) / hands, trust)


def to_the_end(view: View) -> View:
    """Without counting out: play-outs keep in step, so none may end early."""
    return view._replace(rules=replace(view.rules, count_out=False))


def horizon(view: View) -> int:
    """How many moves a play-out makes after the one that it tests."""
    players, others = view.rules.players, sum(view.hand_sizes) - 1
    if view.rules.draw and view.stock_size:
        return min(others + view.stock_size, _DRAW_TURNS * players)
    return min(others, HAND_SIZE * players)


def play_out(
    view: View, starts: Sequence[tuple[State, Move]], turns: int, leanings: Floats
) -> tuple[Positions, Floats, Ints]:
    """For each state and move, the viewer's position and lead `turns` moves later, and any winner.

    The states differ only in hidden cards, so the same seat is to move in all of them throughout.
    """
    seat = view.seat
    states, moves = map(list, zip(*starts, strict=True))
    winners: list[int | None] = [None] * len(states)
    for _ in range(turns):
        states = list(map(advance, states, moves))
        winners = _counted_out(view, states, winners)
        moves = _best_moves(view, states, leanings)

    last, ends = states[0], list(map(advance, states, moves))
    is_last_card = sum(last.hands).bit_count() == 1
    ends_round = is_last_card and not last.stock
    look: Callable[[State, int], View] = view_of
    if ends_round or last.turn != seat:
        states, moves = ends, [STAND] * len(ends)
        if is_last_card and not ends_round and not last.rules.draw:
            look = between_deals
    views = [look(state, seat) for state in states]
    positions = Positions.of(views, [[move] for move in moves], leanings)
    if ends_round:
        scores = list(map(score_round, ends))
        leads = np.array([lead_of(score.points, view.rules.side_of(seat)) for score in scores])
        winners = list(map(_first, winners, (score.winner for score in scores)))
    else:
        leads, winners = shipped().judge.leads(positions), _counted_out(view, ends, winners)
    places = [NOBODY if side is None else (side - seat) % view.rules.sides for side in winners]
    return positions, leads, np.array(places)


def _counted_out(view: View, states: list[State], earlier: list[int | None]) -> list[int | None]:
    """A play-out runs on after a side has counted out, so an earlier winner stands."""
    if not may_count_out(view):
        return earlier
    now = (side_counted_out(state._replace(rules=view.rules)) for state in states)
    return list(map(_first, earlier, now))


def _first(earlier: int | None, now: int | None) -> int | None:
    return now if earlier is None else earlier


def _best_moves(view: View, states: list[State], leanings: Floats) -> list[Move]:
    """No look is spent on states that are alike to the mover, on a forced move or a last card."""
    seat, is_race = states[0].turn, may_count_out(view)
    keys = [(state.hands[seat], state.loose, state.builds, state.piles) for state in states]
    best, undecided, views, options = {}, [], [], []
    for key, state in dict(zip(keys, states, strict=True)).items():
        moves = options_of(state)
        if is_race and (
            winning := move_to_count_out(view_of(state, seat)._replace(rules=view.rules), moves)
        ):
            moves = [winning]
        elif state.hand.bit_count() == 1 and len(moves) > 1:
            moves = [max(moves, key=partial(richness, view.rules))]
        best[key] = moves[0]
        if len(moves) > 1:
            undecided.append(key)
            views.append(view_of(state, seat))
            options.append(moves)
    if undecided:
        moves = list(chain.from_iterable(options))
        leads = shipped().judge.leads(Positions.of(views, options, leanings))
        chosen = best_of_each(leads, sizes_of(options))
        best.update(zip(undecided, (moves[index] for index in chosen.tolist()), strict=True))
    return [best[key] for key in keys]
