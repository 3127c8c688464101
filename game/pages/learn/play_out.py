"""An exercise that is played on to the end of its round, as a puzzle and an analysis are."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.engine import Move, Replay, score_round, words
from game.engine.cards import each
from game.engine.selections import NOTHING, Selection
from game.mina.evaluation.prices import lead_of
from game.pages.learn.exercise import Exercise, Feedback
from game.pages.learn.memory import Memory, memory_of
from game.pages.table.presenters.board import Board
from game.pages.table.presenters.preview import Preview
from game.wording import narration
from game.wording.text import You, marked, side_names


class Playout(NamedTuple):
    """One way to the end of the round."""

    lines: list[narration.Line]
    leftovers: str
    points: list[tuple[str, int]]
    """By side, the player's first."""
    lead: float
    winner: str
    """Of the match, if that has ended too."""


class PlayOutExercise(Exercise):
    """Its partial template extends `learn/_play_out.html`."""

    @property
    @abstractmethod
    def start(self) -> Replay:
        """The player has the seat that is to move."""

    @property
    @abstractmethod
    def moves(self) -> Sequence[Move]:
        """Every seat's, since the start."""

    @property
    @abstractmethod
    def names(self) -> Sequence[str]: ...

    @property
    @abstractmethod
    def thinking(self) -> str: ...

    @property
    @abstractmethod
    def ending(self) -> tuple[str, str]:
        """The heading and the sentences for a round that is over."""

    @abstractmethod
    def play(self, move: Move) -> None: ...

    @property
    def reply_url(self) -> str:
        """Where the computer is asked for its move."""
        return self.url

    @property
    def seat(self) -> int:
        return self.start.state.turn

    @property
    def replay(self) -> Replay:
        return self.after(self.moves)

    @property
    def is_your_turn(self) -> bool:
        state = self.replay.state
        return state.turn == self.seat and not state.is_over

    @property
    def is_waiting(self) -> bool:
        return not (self.is_your_turn or self.replay.state.is_over)

    @property
    def memory(self) -> Memory:
        return memory_of(self.board())

    @property
    def own_playout(self) -> Playout:
        return self.playout_of(self.moves)

    def after(self, moves: Sequence[Move]) -> Replay:
        return reduce(Replay.advance, moves, self.start)

    def board(self, selection: Selection = NOTHING) -> Board:
        return Board(self.replay.view(self.seat), self.names, selection)

    def pose(self, selection: Selection = NOTHING, refusal: str = "") -> Feedback:
        """The table as the moves so far have left it."""
        if self.is_your_turn:
            return replace(super().pose(selection, refusal), is_played=bool(self.moves))
        if self.is_waiting:
            waiting = Preview(refusal or self.thinking, "warning" if refusal else "plain")
            return Feedback(self.board(), waiting, *self.task, is_played=True, is_waiting=True)
        heading, result = self.ending
        return Feedback(self.board(), Preview(result), heading, [], is_solved=True, is_played=True)

    def judge(self, move: Move) -> Feedback:
        """Any legal move is played."""
        self.play(move)
        return self.pose()

    def playout_of(self, moves: Sequence[Move]) -> Playout:
        end = self.after(moves)
        rules, score = end.state.rules, score_round(end.state)
        sides = side_names(rules, self.names)
        return Playout(
            lines=Board(end.view(self.seat), self.names).lines[len(self.start.turns) :],
            leftovers=self._leftovers_in(end),
            points=[(sides[side], score.points[side]) for side in rules.sides_from(self.seat)],
            lead=lead_of(score.points, rules.side_of(self.seat)),
            winner="" if score.winner is None else sides[score.winner],
        )

    def _leftovers_in(self, end: Replay) -> str:
        last = end.state.last_capturer
        if last is None or not end.leftovers & end.state.piles[last]:
            return ""
        name, cards = self.names[last], " ".join(map(words.label, each(end.leftovers)))
        if isinstance(name, You):
            return _("You captured last, and so took %(cards)s.") % {"cards": cards}
        sentence = _("%(name)s captured last, and so took %(cards)s.")
        return sentence % {"name": marked(name), "cards": cards}
