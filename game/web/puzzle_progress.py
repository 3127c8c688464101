"""How a visitor stands with the puzzles, for pages that suggest what to do next."""

from typing import NamedTuple

from django.utils import timezone

from game.models import Mistake, PuzzleAttempt
from game.players import Player


class PuzzleProgress(NamedTuple):
    solved: int
    mistakes_due: int


def puzzle_progress_of(player: Player) -> PuzzleProgress:
    return PuzzleProgress(
        solved=PuzzleAttempt.objects.of(player).solved().count(),
        mistakes_due=Mistake.objects.of(player).due(timezone.localdate()).count(),
    )
