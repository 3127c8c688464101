"""Finding puzzles in seeded rounds. No trained player takes part, so training changes none."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from random import Random

from game.engine import Move, Rules, State, advance, open_round, view_of
from game.engine.candidates import candidate_builds
from game.engine.shuffle import shuffled_deck
from game.mina.baselines import greedy_move
from game.mina.puzzles.proofs import prove
from game.mina.puzzles.puzzle import Difficulty, Puzzle

# The greedy player never builds, and a last deal without builds would teach half the game.
_CHANCE_OF_BUILDING = 0.5


def find_puzzles(seed: int, each: int) -> Iterator[Puzzle]:
    """That many of each difficulty. A larger number finds the same ones, and more."""
    found: Counter[Difficulty] = Counter()
    for number in count(1):
        if puzzle := puzzle_in_round(seed, number):
            found[puzzle.difficulty] += 1
            if found[puzzle.difficulty] <= each:
                yield puzzle
        if all(found[difficulty] >= each for difficulty in Difficulty):
            return


def puzzle_in_round(seed: int, number: int) -> Puzzle | None:
    """The earliest only, since a round's later positions share its idea."""
    return next(filter(None, map(prove, _last_deal(seed, number))), None)


def _last_deal(seed: int, number: int) -> Iterator[State]:
    rng = Random(f"{seed}:{number}")
    state = open_round(Rules(), shuffled_deck("puzzles", str(seed), number), dealer=1)
    while state.hand.bit_count() > 1 or state.stock:
        if not state.stock:
            yield state
        state = advance(state, _move_in(state, rng))


def _move_in(state: State, rng: Random) -> Move:
    builds = candidate_builds(state)
    if builds and rng.random() < _CHANCE_OF_BUILDING:
        return max(builds, key=lambda build: build.taken.bit_count())
    return greedy_move(view_of(state, state.turn), rng)
