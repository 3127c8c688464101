"""Playing puzzles out, and bringing a player's mistakes back until they are solved.

Each write names the row as it was read, so a double click or a second tab changes nothing.
"""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from game import engine
from game.engine import Move
from game.mina.advice.puzzles import puzzles, reply_in
from game.mina.advice.review import Grade, Verdict
from game.models import Mistake, PuzzleAttempt, Review, Seat
from game.players import Player
from game.services.errors import Stale

# Days until a mistake comes back, after each miss. The last is repeated.
INTERVALS = (1, 3, 7, 14, 30, 60)


def play_in_puzzle(*, attempt: PuzzleAttempt, move: Move) -> None:
    """The player's own move, or `IllegalMove`."""
    puzzle = puzzles()[attempt.puzzle]
    state = puzzle.after(attempt.moves).state
    if state.is_over or state.turn != puzzle.seat:
        raise Stale
    engine.check(state, move)
    _add(attempt, move)


def reply_in_puzzle(*, attempt: PuzzleAttempt) -> None:
    puzzle = puzzles()[attempt.puzzle]
    state = puzzle.after(attempt.moves).state
    if state.is_over or state.turn == puzzle.seat:
        raise Stale
    _add(attempt, reply_in(puzzle, attempt.moves))


def restart_puzzle(*, attempt: PuzzleAttempt) -> None:
    if attempt.line:
        _update(attempt, line="", restarts=attempt.restarts + 1, is_helped=False)


def help_in_puzzle(*, attempt: PuzzleAttempt) -> None:
    """Take back any moves off the best line, so that its next move can be shown."""
    puzzle, moves = puzzles()[attempt.puzzle], attempt.moves
    if puzzle.is_solved_by(moves):
        raise Stale
    kept = moves[: puzzle.moves_on_line(moves)]
    _update(attempt, line=_line(kept), restarts=attempt.restarts + (kept != moves), is_helped=True)


def _add(attempt: PuzzleAttempt, move: Move) -> None:
    moves = [*attempt.moves, move]
    is_solved = not attempt.is_helped and puzzles()[attempt.puzzle].is_solved_by(moves)
    is_first = is_solved and not attempt.solved_at
    _update(attempt, line=_line(moves), **({"solved_at": timezone.now()} if is_first else {}))


def _update(attempt: PuzzleAttempt, **changes: Any) -> None:
    own = PuzzleAttempt.objects.of(Player(attempt.user_id, attempt.guest))
    as_read = own.filter(
        puzzle=attempt.puzzle,
        line=attempt.line,
        restarts=attempt.restarts,
        is_helped=attempt.is_helped,
    )
    with transaction.atomic():
        if attempt.pk is None:
            PuzzleAttempt.objects.bulk_create([attempt], ignore_conflicts=True)
        if not as_read.update(**changes, updated_at=timezone.now()):
            raise Stale


def _line(moves: Sequence[Move]) -> str:
    return ",".join(map(engine.write_move, moves))


def keep_mistakes(*, review: Review, grades: Iterable[Grade]) -> None:
    """Those of the reviewing seat's own choices that were mistakes or blunders."""
    # Read afresh, since a guest may have signed in while these were being graded.
    seat = Seat.objects.select_related("match").get(id=review.seat_id)
    costly = (Verdict.MISTAKE, Verdict.BLUNDER)
    own = (grade for grade in grades if grade.seat == seat.number)
    plies = {grade.ply for grade in own if grade.verdict(seat.match.rules) in costly}
    if plies and (seat.user_id or seat.guest):
        by_hand = seat.match.moves.filter(ply__in=plies, by_stand_in=False)
        mistakes = [
            Mistake(user_id=seat.user_id, guest=seat.guest, review=review, ply=ply)
            for ply in by_hand.values_list("ply", flat=True)
        ]
        Mistake.objects.bulk_create(mistakes, ignore_conflicts=True)


def answer_mistake(*, mistake: Mistake, is_right: bool) -> None:
    """Only the first answer after it has come due counts. Any other is practice."""
    today = timezone.localdate()
    as_read = Mistake.objects.due(today).filter(id=mistake.id, misses=mistake.misses)
    if is_right:
        as_read.update(solved_at=timezone.now())
    else:
        days = INTERVALS[min(mistake.misses, len(INTERVALS) - 1)]
        as_read.update(misses=mistake.misses + 1, due_on=today + timedelta(days))
    mistake.refresh_from_db(fields=["solved_at", "misses", "due_on"])


@transaction.atomic
def claim_puzzles(*, guest: str, player: Player) -> None:
    """Give a guest's progress to a player. Where both tried a puzzle, the later try is kept."""
    former = Player(guest=guest)
    Mistake.objects.of(former).update(user=player.user_id, guest=player.guest)

    attempts = list(PuzzleAttempt.objects.of(former).order_by("id").select_for_update())
    PuzzleAttempt.objects.filter(id__in=[attempt.id for attempt in attempts]).delete()
    own = PuzzleAttempt.objects.of(player)
    tried = set(own.values_list("puzzle", flat=True)) if attempts else set()
    for attempt in attempts:
        attempt.pk, attempt.user_id, attempt.guest = None, player.user_id, player.guest
        if attempt.puzzle in tried:
            _merge(attempt, player)
    PuzzleAttempt.objects.bulk_create(attempts, ignore_conflicts=True)


def _merge(attempt: PuzzleAttempt, player: Player) -> None:
    same = PuzzleAttempt.objects.of(player).filter(puzzle=attempt.puzzle)
    same.filter(updated_at__lt=attempt.updated_at).update(
        line=attempt.line,
        restarts=attempt.restarts,
        is_helped=attempt.is_helped,
        updated_at=attempt.updated_at,
    )
    if solved_at := attempt.solved_at:
        same.filter(Q(solved_at=None) | Q(solved_at__gt=solved_at)).update(solved_at=solved_at)
