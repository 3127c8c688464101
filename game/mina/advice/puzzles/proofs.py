"""Whether a position is a puzzle, by exact search over every legal move."""

import sys
from collections.abc import Sequence
from functools import partial
from random import Random

from game.engine import Kind, Move, State, advance, legal_moves, view_of
from game.engine.scoring import card_points
from game.mina.advice.puzzles.puzzle import Puzzle
from game.mina.baselines import greedy_move
from game.mina.options import richness
from game.mina.search.endgame import Solver

# In points of margin.
LEAST_COST_OF_OBVIOUS = 2
# With two moves, the one that isn't obvious is no puzzle. With many, a search would be slow.
_FIRST_MOVES = range(3, 19)
_MOST_LOOSE = 8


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

    # The rest of the line comes first, since its searches are far shorter.
    rest = _only_line(advance(state, first), state.turn)
    others = (move for move in legal_moves(state) if move != first)
    if rest is None or any(solver.results([move])[0] >= best for move in others):
        return None
    return Puzzle(state, (first, *rest), _line_from(state, obvious))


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


def _only_line(state: State, seat: int) -> tuple[Move, ...] | None:
    """Best play to the end, in which this seat never has two best moves before its last card.

    Of the other seat's equally good replies, it takes the first that leaves only one way on.
    """
    if state.is_over:
        return ()
    moves = sorted(legal_moves(state), key=partial(richness, state.rules), reverse=True)
    results = _solver(state).results(moves)
    best = [move for move, result in zip(moves, results, strict=True) if result == max(results)]
    if state.turn == seat and state.hand.bit_count() > 1 and len(best) > 1:
        return None
    for move in best:
        if (rest := _only_line(advance(state, move), seat)) is not None:
            return (move, *rest)
    return None
