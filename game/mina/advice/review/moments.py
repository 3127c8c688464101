"""A round as a series of moves, each with what its player could see."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.engine import Move, Replay, State, Turn, View
from game.engine.listing import is_forced


class Moment(NamedTuple):
    """One move of a match, with the view that its player chose it from."""

    ply: int
    view: View
    move: Move

    @property
    def is_forced(self) -> bool:
        return is_forced(self.view)


def moments_of(opening: State, turns: Iterable[Turn], first_ply: int = 0) -> Iterator[Moment]:
    """The hidden cards stop here: the rest of a review gets only the views."""
    replay = Replay(opening)
    for ply, turn in enumerate(turns, first_ply):
        yield Moment(ply, replay.view(), turn.move)
        replay = replay.advance(turn.move)
