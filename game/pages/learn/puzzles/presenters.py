"""A puzzle as an exercise of several moves, played out against the solver."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.urls import reverse
from django.utils.translation import gettext as _

from game.engine import Move
from game.engine.selections import NOTHING, Selection
from game.mina.advice.puzzles import Puzzle, puzzles
from game.models import PuzzleAttempt
from game.pages.learn.exercise import Exercise, Feedback
from game.pages.learn.puzzles import explanations
from game.pages.learn.puzzles.explanations import Playout, ThemeRow
from game.pages.learn.puzzles.positions import Memory, memory_of
from game.pages.learn.puzzles.progress import Progress, title_of
from game.pages.table.presenters.board import Board
from game.pages.table.presenters.preview import Preview
from game.players import Player
from game.services.learning.puzzles import play_in_puzzle


@dataclass(frozen=True)
class PuzzleExercise(Exercise):
    id: str
    player: Player

    page_template = "learn/puzzles/puzzle.html"
    partial_template = "learn/puzzles/_puzzle.html"

    @property
    def puzzle(self) -> Puzzle:
        return puzzles()[self.id]

    @cached_property
    def attempt(self) -> PuzzleAttempt:
        return PuzzleAttempt.objects.at(self.id, self.player)

    @cached_property
    def moves(self) -> list[Move]:
        return self.attempt.moves

    @property
    def title(self) -> str:
        return title_of(self.id)

    @property
    def url(self) -> str:
        return reverse("puzzle", args=[self.id])

    @property
    def ply(self) -> int:
        return len(self.moves)

    @property
    def restarts(self) -> int:
        return self.attempt.restarts

    @property
    def task(self) -> tuple[str, list[str]]:
        remarks = [] if self.moves else [_("Mina will answer with her best moves.")]
        return explanations.goal_in_words(self.puzzle.goal), remarks

    @property
    def memory(self) -> Memory:
        return memory_of(self.board())

    @property
    def is_your_turn(self) -> bool:
        view = self.board().view
        return view.turn == view.seat and not view.is_over

    @property
    def has_reached_goal(self) -> bool:
        return self.puzzle.is_solved_by(self.moves)

    def board(self, selection: Selection = NOTHING) -> Board:
        return replace(explanations.board_of(self.puzzle, self.moves), selection=selection)

    def pose(self, selection: Selection = NOTHING, refusal: str = "") -> Feedback:
        """The puzzle as the moves so far have left it."""
        board = self.board()
        if self.is_your_turn:
            return replace(super().pose(selection, refusal), is_played=bool(self.moves))
        if board.view.is_over:
            ending = Preview(self.result)
            return Feedback(board, ending, self.verdict, [], is_solved=True, is_played=True)
        waiting = Preview(refusal or _("Mina is thinking…"), "warning" if refusal else "plain")
        return Feedback(board, waiting, *self.task, is_played=True, is_waiting=True)

    def judge(self, move: Move) -> Feedback:
        """Any legal move is played. Only the end of the round tells whether it was right."""
        play_in_puzzle(attempt=self.attempt, move=move)
        return self.reloaded().pose()

    def reveal(self) -> Feedback:
        """Nothing is shown until the attempt is marked as helped."""
        is_on_line = self.puzzle.moves_on_line(self.moves) == self.ply
        if not (self.attempt.is_helped and is_on_line and self.is_your_turn):
            return self.pose()
        move = self.puzzle.line[self.ply]
        return replace(self.pose(Selection.of(move)), suggestion=move)

    def reloaded(self) -> "PuzzleExercise":
        return replace(self)

    # The rest is for a round that is over.

    @property
    def verdict(self) -> str:
        if not self.has_reached_goal:
            return _("Not quite")
        return _("Those are the best moves") if self.attempt.is_helped else _("Solved")

    @property
    def result(self) -> str:
        own, best = self.own_playout, self.best_playout
        if self.has_reached_goal:
            result = _("You scored %(own)d and Mina %(hers)d, which is the best that can be done.")
        else:
            result = _(
                "You scored %(own)d and Mina %(hers)d. With best play it is %(best)d to %(least)d."
            )
        points = {"own": own.own_points, "hers": own.her_points}
        return result % (points | {"best": best.own_points, "least": best.her_points})

    @property
    def first_slip(self) -> int:
        """The ply of the move that put the goal out of reach."""
        return self.puzzle.moves_on_line(self.moves)

    @property
    def own_playout(self) -> Playout:
        return explanations.playout_of(self.puzzle, self.moves)

    @property
    def best_playout(self) -> Playout:
        return explanations.playout_of(self.puzzle, self.puzzle.line)

    @property
    def obvious_playout(self) -> Playout:
        return explanations.playout_of(self.puzzle, self.puzzle.obvious_line)

    @property
    def reasons(self) -> list[ThemeRow]:
        return explanations.reasons_for(self.puzzle)

    @property
    def next_id(self) -> str | None:
        return Progress(self.player).after(self.id)
