"""A puzzle as an exercise of several moves, played out against the solver."""

from dataclasses import dataclass, field, replace

from django.urls import reverse
from django.utils.translation import gettext as _

from game.engine import Move, Replay
from game.engine.selections import Selection
from game.mina.advice.puzzles import Puzzle, puzzles
from game.models import PuzzleAttempt
from game.pages.learn.exercise import Feedback
from game.pages.learn.play_out import Playout, PlayOutExercise
from game.pages.learn.puzzles import explanations
from game.pages.learn.puzzles.explanations import ThemeRow
from game.pages.learn.puzzles.progress import Progress, title_of
from game.players import Player
from game.services.learning.puzzles import play_in_puzzle
from game.wording.text import you


@dataclass
class PuzzleExercise(PlayOutExercise):
    id: str
    player: Player
    attempt: PuzzleAttempt = field(init=False)

    page_template = "learn/puzzles/puzzle.html"
    partial_template = "learn/puzzles/_puzzle.html"

    def __post_init__(self) -> None:
        self.reload()

    def reload(self) -> None:
        self.attempt = PuzzleAttempt.objects.at(self.id, self.player)

    @property
    def puzzle(self) -> Puzzle:
        return puzzles()[self.id]

    @property
    def start(self) -> Replay:
        return Replay(self.puzzle.state)

    @property
    def moves(self) -> list[Move]:
        return self.attempt.moves

    @property
    def names(self) -> tuple[str, str]:
        return (you(), "Mina") if self.seat == 0 else ("Mina", you())

    @property
    def thinking(self) -> str:
        return _("Mina is thinking…")

    @property
    def title(self) -> str:
        return title_of(self.id)

    @property
    def url(self) -> str:
        return reverse("puzzle", args=[self.id])

    @property
    def reply_url(self) -> str:
        return reverse("puzzle-reply", args=[self.id])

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
    def has_reached_goal(self) -> bool:
        return self.puzzle.is_solved_by(self.moves)

    def play(self, move: Move) -> None:
        """Only the end of the round tells whether it was right."""
        play_in_puzzle(attempt=self.attempt, move=move)
        self.reload()

    def reveal(self) -> Feedback:
        """Nothing is shown until the attempt is marked as helped."""
        is_on_line = self.puzzle.moves_on_line(self.moves) == self.ply
        if not (self.attempt.is_helped and is_on_line and self.is_your_turn):
            return self.pose()
        move = self.puzzle.line[self.ply]
        return replace(self.pose(Selection.of(move)), suggestion=move)

    # The rest is for a round that is over.

    @property
    def ending(self) -> tuple[str, str]:
        points = [side[1] for side in self.own_playout.points + self.best_playout.points]
        facts = dict(zip(("own", "hers", "best", "least"), points, strict=True))
        if not self.has_reached_goal:
            result = _(
                "You scored %(own)d and Mina %(hers)d. With best play it is %(best)d to %(least)d."
            )
            return _("Not quite"), result % facts
        result = _("You scored %(own)d and Mina %(hers)d, which is the best that can be done.")
        heading = _("Those are the best moves") if self.attempt.is_helped else _("Solved")
        return heading, result % facts

    @property
    def first_slip(self) -> int:
        """The ply of the move that put the goal out of reach."""
        return self.puzzle.moves_on_line(self.moves)

    @property
    def best_playout(self) -> Playout:
        return self.playout_of(self.puzzle.line)

    @property
    def obvious_playout(self) -> Playout:
        return self.playout_of(self.puzzle.obvious_line)

    @property
    def reasons(self) -> list[ThemeRow]:
        return explanations.reasons_for(self.puzzle)

    @property
    def next_id(self) -> str | None:
        return Progress(self.player).after(self.id)
