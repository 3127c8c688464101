"""One puzzle: a position, its best line, and what comes of the obvious move."""

from collections.abc import Sequence
from enum import StrEnum
from functools import reduce
from hashlib import sha256
from typing import Any, NamedTuple, Self

from game import engine
from game.engine import Move, Replay, State, write_cards, write_move

# All of a position that a puzzle stores. The rules are Classic, and the match is at 0 to 0.
_STORED = ("hands", "loose", "builds", "piles", "sweeps", "last_capturer", "turn", "dealer")
_ID_LENGTH = 8


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


# By the cards in the player's hand. Each but the last is a move that must be exactly right.
DIFFICULTIES = {2: Difficulty.EASY, 3: Difficulty.MEDIUM, 4: Difficulty.HARD}


class Puzzle(NamedTuple):
    state: State
    line: tuple[Move, ...]
    """Best play by both seats, to the end of the round."""
    obvious_line: tuple[Move, ...]
    """The greedy capture, and best play after it."""

    @classmethod
    def from_dict(cls, entry: dict[str, Any]) -> Self:
        return cls(
            engine.read_position(entry["position"]),
            tuple(map(engine.parse_move, entry["line"])),
            tuple(map(engine.parse_move, entry["obvious_line"])),
        )

    def as_dict(self) -> dict[str, Any]:
        position = engine.write_position(self.state)
        return {
            "id": self.id,
            "difficulty": self.difficulty,
            "line": list(map(write_move, self.line)),
            "obvious_line": list(map(write_move, self.obvious_line)),
            "position": {name: position[name] for name in _STORED},
        }

    @property
    def id(self) -> str:
        """From the position alone. Attempts are stored under it, so this text must never change."""
        state = self.state
        places = (*state.hands, state.loose, *state.piles, *(build.cards for build in state.builds))
        cards = "/".join(" ".join(write_cards(place)) for place in places)
        builds = [(build.value, build.owner) for build in state.builds]
        text = f"{cards}/{builds}/{state.sweeps}/{state.last_capturer}/{state.turn}"
        return sha256(text.encode()).hexdigest()[:_ID_LENGTH]

    @property
    def difficulty(self) -> Difficulty:
        """A beginner should have a round to win, and not only a loss to limit."""
        by_cards = DIFFICULTIES[self.state.hand.bit_count()]
        return Difficulty.MEDIUM if by_cards is Difficulty.EASY and self.goal <= 0 else by_cards

    @property
    def seat(self) -> int:
        """The player's."""
        return self.state.turn

    @property
    def goal(self) -> int:
        """The player's margin in the round, with best play."""
        return self._margin_in(self.after(self.line).state)

    @property
    def obvious_margin(self) -> int:
        return self._margin_in(self.after(self.obvious_line).state)

    def after(self, moves: Sequence[Move]) -> Replay:
        return reduce(Replay.advance, moves, Replay(self.state))

    def moves_on_line(self, moves: Sequence[Move]) -> int:
        """How many of these moves came before the first that left the best line."""
        pairs = enumerate(zip(moves, self.line, strict=False))
        return next((ply for ply, (played, best) in pairs if played != best), len(moves))

    def is_solved_by(self, moves: Sequence[Move]) -> bool:
        """By the result, since a last card can often be played in two equally good ways."""
        state = self.after(moves).state
        return state.is_over and self._margin_in(state) >= self.goal

    def _margin_in(self, state: State) -> int:
        points = engine.score_round(state).points
        return points[self.seat] - points[1 - self.seat]
