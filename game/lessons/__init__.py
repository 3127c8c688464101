"""The lessons: tiny positions in the engine's notation, kept in two TOML files.

Their text is the English message, which a page translates as it shows it.
"""

import tomllib
from collections.abc import Collection, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from game import engine
from game.engine import Move, State
from game.lessons.ideas import TABLE_SLUGS

# After this many, a newcomer knows enough to play the beginner.
BASICS = 5


class Step(NamedTuple):
    task: str
    state: State
    solutions: tuple[Move, ...]
    otherwise: str
    """What to say to a legal move that is not a solution."""
    praise: str
    replies: Mapping[Move, str] = {}
    """What to say instead of `otherwise`, to the moves that it would not be true of."""


class Lesson(NamedTuple):
    number: int
    slug: str
    title: str
    steps: tuple[Step, ...]
    is_strategy: bool = False
    """It teaches how to play well, and no rule."""

    @property
    def step_slugs(self) -> dict[int, str]:
        """By number. Progress is a set of slugs: of finished lessons, and of solved steps."""
        return {number: f"{self.slug}-{number}" for number in range(1, len(self.steps) + 1)}

    def unsolved(self, progress: Collection[str]) -> list[int]:
        if self.slug in progress:
            return []
        return [number for number, slug in self.step_slugs.items() if slug not in progress]

    def step_to_take(self, progress: Collection[str]) -> int:
        """The first that is unsolved, or the start of a lesson that is done."""
        return min(self.unsolved(progress), default=1)


@cache
def lessons() -> dict[str, Lesson]:
    """By slug, in the order in which they are taught."""
    rules, strategy = _read("lessons.toml"), _read("strategy.toml")
    return {
        slug: Lesson(number, slug, one["title"], tuple(map(_step, one["steps"])), slug in strategy)
        for number, (slug, one) in enumerate((rules | strategy).items(), start=1)
    }


def finished_in(progress: Collection[str]) -> set[str]:
    return {slug for slug, lesson in lessons().items() if not lesson.unsolved(progress)}


@cache
def known_slugs() -> frozenset[str]:
    steps = (one.step_slugs.values() for one in lessons().values())
    return frozenset(lessons()).union(*steps, TABLE_SLUGS)


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(name).read_text(encoding="utf-8"))


def _step(step: dict[str, Any]) -> Step:
    position = step["position"]
    if "piles" in position:
        position = position | {"piles": [pile.split() for pile in position["piles"]]}
    state = engine.read_position(position)
    solutions = tuple(map(engine.parse_move, step["solutions"]))
    replies = {engine.parse_move(move): reply for move, reply in step.get("replies", {}).items()}
    return Step(step["task"], state, solutions, step["otherwise"], step["praise"], replies)
