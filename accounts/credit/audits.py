"""Checking that each match has paid its players exactly as it should."""

from collections.abc import Iterator

from accounts.credit.awards import CAPPED, MINIMUM, award_in, is_paid_for
from accounts.models import LedgerLine
from game.models import Match


def stray_awards() -> Iterator[str]:
    """A match's seats are deleted with it, so no award can have kept only its seat."""
    awards = LedgerLine.objects.filter(kind=LedgerLine.Kind.AWARD)
    for line in awards.filter(match=None, seat__isnull=False):
        yield f"Ledger line {line.pk} pays a seat but names no match."


def faults_in_awards(match: Match) -> Iterator[str]:
    awards = {
        (line.user_id, line.seat_id): line
        for line in match.awards.all()
        if line.kind == LedgerLine.Kind.AWARD and line.user_id
    }
    for seat in match.seats.all():
        if not seat.user_id or not is_paid_for(seat, match, match.rounds.all()):
            continue
        due = award_in(match, seat).amount
        line = awards.pop((seat.user_id, seat.pk), None)
        if line is None:
            yield f"Seat {seat.number} earned {due}, but the ledger has no award for it."
        elif line.amount != due and not (_is_capped(line) or _was_rounded_away(line, due)):
            yield f"Seat {seat.number} earned {due}, but ledger line {line.pk} pays {line.amount}."
    for line in awards.values():
        yield f"Ledger line {line.pk} is an award that its owner did not earn here."


def _is_capped(line: LedgerLine) -> bool:
    return (line.amount, line.code) == (CAPPED.amount, CAPPED.code)


def _was_rounded_away(line: LedgerLine, due: int) -> bool:
    return not line.has_minimum and (line.amount, due) == (0, MINIMUM)
