"""A lesson in a list, and one of its steps as an exercise."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from game.engine import Move, Replay
from game.engine.selections import NOTHING, Selection
from game.lessons import BASICS, Lesson, Step, lessons
from game.pages.learn.exercise import Exercise, Feedback
from game.pages.table.presenters.board import Board
from game.pages.table.presenters.preview import Preview
from game.wording.text import you


class LessonRow(NamedTuple):
    lesson: Lesson
    progress: Collection[str]

    @property
    def solved(self) -> int:
        return len(self.lesson.steps) - len(self.lesson.unsolved(self.progress))

    @property
    def is_done(self) -> bool:
        return not self.lesson.unsolved(self.progress)

    @property
    def url(self) -> str:
        return reverse("lesson", args=[self.lesson.slug, self.lesson.step_to_take(self.progress)])


@dataclass(frozen=True)
class LessonExercise(Exercise):
    lesson: Lesson
    number: int
    """Of the step, from 1."""
    progress: Collection[str] = ()
    """The visitor's, before this request."""

    page_template = "learn/lesson.html"
    partial_template = "learn/_lesson.html"

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number - 1]

    @property
    def is_last(self) -> bool:
        return self.number == len(self.lesson.steps)

    @property
    def skipped(self) -> int | None:
        """The first earlier step that still keeps the lesson from being done."""
        unsolved = self.lesson.unsolved(self.progress)
        return next((number for number in unsolved if number < self.number), None)

    @property
    def next_lesson(self) -> LessonRow | None:
        later = list(lessons().values())[self.lesson.number :]
        return LessonRow(later[0], self.progress) if later else None

    @property
    def leads_to_a_match(self) -> bool:
        rules = sum(not lesson.is_strategy for lesson in lessons().values())
        return self.is_last and self.lesson.number in (BASICS, rules, len(lessons()))

    @property
    def url(self) -> str:
        return reverse("lesson", args=[self.lesson.slug, self.number])

    @property
    def task(self) -> tuple[str, list[str]]:
        return _(self.lesson.title), [_(self.step.task)]

    def board(self, selection: Selection = NOTHING) -> Board:
        # Help fades: only a lesson's first step points at the cards.
        pointed = self.step.solutions[0].cards if self.number == 1 else 0
        return Board(Replay(self.step.state).view(), (you(), "Mina"), selection, pointed)

    def judge(self, move: Move) -> Feedback:
        if move not in self.step.solutions:
            reply = self.step.replies.get(move, self.step.otherwise)
            return self.pose(Selection.of(move), _(reply))
        board = Board(Replay(self.step.state).play(move).view(0), (you(), "Mina"))
        praise = Preview(_(self.step.praise), "hint")
        return Feedback(board, praise, *self.task, is_solved=True, is_played=True)

    def reveal(self) -> Feedback:
        solution = self.step.solutions[0]
        return replace(self.pose(Selection.of(solution)), suggestion=solution)
