"""The set as one player stands with it: what is solved, and which puzzle comes next."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.engine import write_cards
from game.mina.advice.puzzles import Difficulty, puzzles, themes_of
from game.models import PuzzleAttempt
from game.pages.learn.puzzles.explanations import THEME_NAMES
from game.players import Player

_DIFFICULTY_NAMES = {
    Difficulty.EASY: gettext_lazy("Easy"),
    Difficulty.MEDIUM: gettext_lazy("Medium"),
    Difficulty.HARD: gettext_lazy("Hard"),
}
_RECENT = 5


class DifficultyRow(NamedTuple):
    name: str
    solved: int
    size: int
    next_id: str

    @property
    def hand(self) -> list[str]:
        """The next puzzle's. The more cards it has, the harder the puzzle."""
        return write_cards(puzzles()[self.next_id].state.hand)


class RecentRow(NamedTuple):
    id: str
    title: str
    themes: list[str]
    """They would give the answer away, so they are named only once it is solved."""


@cache
def ids_of(difficulty: Difficulty) -> list[str]:
    return [id_ for id_, puzzle in puzzles().items() if puzzle.difficulty is difficulty]


def title_of(puzzle_id: str) -> str:
    difficulty = puzzles()[puzzle_id].difficulty
    match difficulty:
        case Difficulty.EASY:
            title = _("Easy puzzle %(number)d")
        case Difficulty.MEDIUM:
            title = _("Medium puzzle %(number)d")
        case Difficulty.HARD:
            title = _("Hard puzzle %(number)d")
    return title % {"number": ids_of(difficulty).index(puzzle_id) + 1}


@dataclass
class Progress:
    player: Player

    @cached_property
    def attempts(self) -> list[PuzzleAttempt]:
        """The latest first. One at a puzzle that has left the set is kept, but not shown."""
        own = PuzzleAttempt.objects.of(self.player).order_by("-updated_at")
        return [attempt for attempt in own if attempt.puzzle in puzzles()]

    @cached_property
    def solved(self) -> set[str]:
        return {attempt.puzzle for attempt in self.attempts if attempt.solved_at}

    @property
    def suggestion(self) -> str | None:
        """Where the player left off or, with that difficulty solved, the easiest that is left."""
        latest = [puzzles()[attempt.puzzle].difficulty for attempt in self.attempts[:1]]
        return next(filter(None, map(self._next_of, [*latest, *Difficulty])), None)

    @property
    def by_difficulty(self) -> list[DifficultyRow]:
        return [
            DifficultyRow(
                name=str(name),
                solved=len(self.solved.intersection(ids_of(difficulty))),
                size=len(ids_of(difficulty)),
                next_id=self._next_of(difficulty) or ids_of(difficulty)[0],
            )
            for difficulty, name in _DIFFICULTY_NAMES.items()
        ]

    @property
    def recent(self) -> list[RecentRow]:
        def themes(id_: str) -> list[str]:
            found = themes_of(puzzles()[id_]) if id_ in self.solved else {}
            return [str(THEME_NAMES[theme]) for theme in found]

        ids = (attempt.puzzle for attempt in self.attempts[:_RECENT])
        return [RecentRow(id_, title_of(id_), themes(id_)) for id_ in ids]

    def after(self, puzzle_id: str) -> str | None:
        """The next that is unsolved and as hard. Those that were passed over come round again."""
        ids = ids_of(puzzles()[puzzle_id].difficulty)
        place = ids.index(puzzle_id)
        return next((id_ for id_ in ids[place + 1 :] + ids[:place] if id_ not in self.solved), None)

    def _next_of(self, difficulty: Difficulty) -> str | None:
        tried = (one for one in self.attempts if puzzles()[one.puzzle].difficulty is difficulty)
        if (latest := next(tried, None)) is None:
            return ids_of(difficulty)[0]
        if latest.solved_at:
            return self.after(latest.puzzle)
        was_shown = puzzles()[latest.puzzle].is_solved_by(latest.moves)
        return (was_shown and self.after(latest.puzzle)) or latest.puzzle
