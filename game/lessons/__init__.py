"""The lessons: tiny positions in the engine's notation, kept in lessons.toml."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from game import engine
from game.engine import Move, State

# After this many, a newcomer knows enough to play the beginner.
BASICS = 5


class Step(NamedTuple):
    task: str
    state: State
    solutions: tuple[Move, ...]
    otherwise: str
    """What to say to a legal move that is not a solution."""
    praise: str


class Lesson(NamedTuple):
    number: int
    slug: str
    title: str
    steps: tuple[Step, ...]


@cache
def lessons() -> dict[str, Lesson]:
    """By slug, in the order in which they are taught."""
    data = tomllib.loads(files(__name__).joinpath("lessons.toml").read_text(encoding="utf-8"))
    return {
        slug: Lesson(number, slug, lesson["title"], tuple(map(_step, lesson["steps"])))
        for number, (slug, lesson) in enumerate(data.items(), start=1)
    }


def _step(step: dict[str, Any]) -> Step:
    state = engine.read_position(step["position"])
    solutions = tuple(map(engine.parse_move, step["solutions"]))
    return Step(step["task"], state, solutions, step["otherwise"], step["praise"])
