"""The order in which puzzles are offered. Attempts are stored by id, so it may change freely."""

from collections import Counter
from collections.abc import Iterable

from game.engine.state import table_of
from game.mina.advice.puzzles.puzzle import Difficulty, Puzzle
from game.mina.advice.puzzles.themes import Theme, themes_of

# As they are introduced. A puzzle that has several belongs to the last of them.
IDEAS = (
    Theme.LAST_CAPTURE,
    Theme.DENYING_A_SWEEP,
    Theme.SAFE_BUILD,
    Theme.MAKING_A_SWEEP,
    Theme.TAKING_OVER,
)
# So many of one idea come together.
RUN = 3


def in_teaching_order(found: Iterable[Puzzle]) -> list[Puzzle]:
    """In each difficulty, the rounds to win come first: a run of each idea, and round again."""
    met: Counter[object] = Counter()
    places = {}
    for puzzle in sorted(found, key=_intricacy):
        part, idea = (list(Difficulty).index(puzzle.difficulty), puzzle.goal <= 0), _idea(puzzle)
        places[puzzle] = part, met[part, idea] // RUN, idea
        met[part, idea] += 1
    return sorted(places, key=places.__getitem__)


def _idea(puzzle: Puzzle) -> int:
    themes = themes_of(puzzle)
    return max((IDEAS.index(theme) for theme in themes if theme in IDEAS), default=len(IDEAS))


def _intricacy(puzzle: Puzzle) -> tuple[bool, int, int, int, str]:
    """The point is plainest where the obvious move fails to win, and there is little to count."""
    cards = (puzzle.state.hand | table_of(puzzle.state)).bit_count()
    return puzzle.obvious_margin > 0, len(puzzle.line), cards, len(themes_of(puzzle)), puzzle.id
