"""Playing puzzles through their pages, for tests."""

from django.utils import timezone

from game import engine
from game.mina.advice.puzzles import Difficulty, puzzles
from game.mina.advice.review import Grade
from game.models import Mistake, PuzzleAttempt, Review
from game.services.learning.puzzles import keep_mistakes
from tests.pages import visit
from tests.review.reviews import TRAILS, abandon

EASY = [puzzle for puzzle in puzzles().values() if puzzle.difficulty is Difficulty.EASY]
PUZZLE = EASY[0]
# For the deal in `conftest.py`.
BEST = engine.parse_move("capture 8S 5H 3C 8D")


def url_of(puzzle, action=""):
    return f"/puzzles/{puzzle.id}/{action and f'{action}/'}"


def fields_of(move):
    action = f"build {move.value}" if move.value else move.kind.value
    cards = {"card": engine.write_card(move.card), "table": engine.write_cards(move.taken)}
    return {"action": action, **cards}


def make(client, page, move):
    return page.press(client, move.kind.title(), **fields_of(move))


def play_out(client, puzzle, line):
    """Make the player's moves of a line, and let Mina answer each."""
    page = visit(client, url_of(puzzle))
    for move in line[::2]:
        page = make(client, page, move)
        if any(button["text"] == "Continue" for button in page.buttons):
            page = page.press(client, "Continue")
    return page


def solve(client, puzzle=PUZZLE):
    return play_out(client, puzzle, puzzle.line)


def mistake_in(match):
    """The first player trailed Big Cassino with a capture on offer, and has reviewed it."""
    seat = abandon(match, TRAILS[0]).seats.first()
    grade = Grade(ply=0, seat=0, best=BEST, lead=-1, cost=2)
    review = Review.objects.create(seat=seat, next_ply=1, entries=[grade.as_dict()])
    keep_mistakes(review=review, grades=[grade])
    return Mistake.objects.get(review=review)


def solved_by(player):
    return PuzzleAttempt.objects.of(player).solved().count()


def mistakes_due(player):
    return Mistake.objects.of(player).due(timezone.localdate()).count()
