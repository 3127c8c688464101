"""Finding puzzles in seeded rounds. No trained player takes part, so training changes none."""

from collections.abc import Iterator
from itertools import count
from random import Random

from game.engine import Move, Rules, State, advance, open_round, view_of
from game.engine.candidates import candidate_builds
from game.engine.shuffle import shuffled_deck
from game.mina.advice.puzzles.proofs import prove
from game.mina.advice.puzzles.puzzle import DIFFICULTIES, Puzzle
from game.mina.baselines import greedy_move

# The greedy player never builds, and a last deal without builds would teach half the game.
_CHANCE_OF_BUILDING = 0.5


def find_puzzles(seed: int, each: int) -> Iterator[Puzzle]:
    """That many of each difficulty, and any harder ones met on the way."""
    for hand_size, difficulty in DIFFICULTIES.items():
        found = filter(None, (puzzle_in_round(seed, number, hand_size) for number in count(1)))
        wanted = each
        while wanted:
            yield (puzzle := next(found))
            wanted -= puzzle.difficulty is difficulty


def puzzle_in_round(seed: int, number: int, hand_size: int) -> Puzzle | None:
    """One at most, since a round's positions share their idea."""
    return next(filter(None, map(prove, _positions(seed, number, hand_size))), None)


def _positions(seed: int, number: int, hand_size: int) -> Iterator[State]:
    """Each seat's turn in the last deal with so many cards. Each size has rounds of its own."""
    cut = f"{seed}:{hand_size}"
    rng = Random(f"{cut}:{number}")
    state = open_round(Rules(), shuffled_deck("puzzles", cut, number), dealer=1)
    while state.stock or state.hand.bit_count() >= hand_size:
        if not state.stock and state.hand.bit_count() == hand_size:
            yield state
        state = advance(state, _move_in(state, rng))


def _move_in(state: State, rng: Random) -> Move:
    builds = candidate_builds(state)
    if builds and rng.random() < _CHANCE_OF_BUILDING:
        return max(builds, key=lambda build: build.taken.bit_count())
    return greedy_move(view_of(state, state.turn), rng)
