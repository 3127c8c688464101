"""Whether a position is a puzzle, by exact search over every legal move."""

import sys
from collections.abc import Sequence
from math import prod
from random import Random

from game.engine import Kind, Move, State, advance, legal_moves, view_of
from game.engine.scoring import card_points
from game.mina.baselines import greedy_move
from game.mina.endgame import Solver
from game.mina.puzzles.puzzle import Difficulty, Puzzle

# In points of margin.
LEAST_COST_OF_OBVIOUS = 2
# With two moves, the one that isn't obvious is no puzzle. With many, a search would be slow.
_FIRST_MOVES = range(3, 19)
_MOST_LOOSE = 8
# The fewest ways through the line's choices, for each difficulty.
_LEAST_WAYS = {Difficulty.EASY: 0, Difficulty.MEDIUM: 12, Difficulty.HARD: 48}


def prove(state: State) -> Puzzle | None:
    """The puzzle that this last-deal position makes, if it makes one.

    Until the last card, each of the mover's turns must have one move that beats every other.
    """
    if state.loose.bit_count() > _MOST_LOOSE or len(list(legal_moves(state))) not in _FIRST_MOVES:
        return None
    obvious = greedy_move(view_of(state, state.turn), Random(0))
    if obvious.kind is not Kind.CAPTURE:
        return None
    solver = _solver(state)
    first = solver.best_move()
    if not _looks_worse(state, first, obvious):
        return None
    best, greedy = solver.results([first, obvious])
    if best - greedy < LEAST_COST_OF_OBVIOUS:
        return None

    line = _line_from(state, first)
    choices = _choices_along(state, line)
    # The later choices come first, since their searches are far shorter.
    solvers = [solver, *(_solver(position) for position, _ in choices[1:])]
    for (position, move), search in reversed(list(zip(choices, solvers, strict=True))):
        others = (other for other in legal_moves(position) if other != move)
        if any(search.results([other])[0] >= best for other in others):
            return None
    ways = prod(len(list(legal_moves(position))) for position, _ in choices)
    difficulty = [grade for grade, least in _LEAST_WAYS.items() if ways >= least][-1]
    return Puzzle(state, line, _line_from(state, obvious), difficulty)


def reply_in(puzzle: Puzzle, moves: Sequence[Move]) -> Move:
    """The solver's answer. On the best line it is the stored one, for which the proof holds."""
    if puzzle.moves_on_line(moves) == len(moves):
        return puzzle.line[len(moves)]
    return _solver(puzzle.after(moves).state).best_move()


def _solver(state: State) -> Solver:
    """It needs no budget, since `prove` takes only small positions."""
    return Solver(state, sys.maxsize, every_move=True, for_match=False)


def _looks_worse(state: State, move: Move, obvious: Move) -> bool:
    """It wins less at once, so the obvious move is not just the first of two equal captures."""

    def haul(capture: Move) -> tuple[int, int]:
        return card_points(state.rules, capture.cards), capture.cards.bit_count()

    return move.kind is not Kind.CAPTURE or haul(move) < haul(obvious)


def _line_from(state: State, first: Move) -> tuple[Move, ...]:
    line = [first]
    while not (state := advance(state, line[-1])).is_over:
        line.append(_solver(state).best_move())
    return tuple(line)


def _choices_along(state: State, line: Sequence[Move]) -> list[tuple[State, Move]]:
    """The first mover's turns with more than one card in hand."""
    seat, choices = state.turn, []
    for move in line:
        if state.turn == seat and state.hand != move.card:
            choices.append((state, move))
        state = advance(state, move)
    return choices
