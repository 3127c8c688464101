"""Checking that each match has paid and rated its players exactly as it should."""

from collections.abc import Iterator

from accounts import credit
from accounts.models import LedgerLine
from accounts.rating_audits import faults_in_changes
from game.audits import audit_match, read_steadily
from game.models import Match


def confirmed_faults(match: Match) -> list[str]:
    """What is wrong with a match, its awards or its ratings, on a site that may be in use."""
    if not _faults_of(match):
        return []
    # A move or a sign-up between two queries looks like damage, so read the match again.
    try:
        return read_steadily(match.id, _faults_of)
    except Match.DoesNotExist:
        return []


def stray_awards() -> Iterator[str]:
    """A match's seats are deleted with it, so no award can have kept only its seat."""
    awards = LedgerLine.objects.filter(kind=LedgerLine.Kind.AWARD)
    for line in awards.filter(match=None, seat__isnull=False):
        yield f"Ledger line {line.pk} pays a seat but names no match."


def _faults_of(match: Match) -> list[str]:
    faults = [fault.told(with_evidence=match.is_revealed) for fault in audit_match(match).faults]
    # Nobody can say what a faulty match should have paid.
    return faults or [*_faults_in_awards(match), *faults_in_changes(match)]


def _faults_in_awards(match: Match) -> Iterator[str]:
    awards = {
        (line.user_id, line.seat_id): line
        for line in match.awards.all()
        if line.kind == LedgerLine.Kind.AWARD and line.user_id
    }
    for seat in match.seats.all():
        if not seat.user_id or not credit.is_paid_for(seat, match, match.rounds.all()):
            continue
        due = credit.award_in(match, seat, match.rounds.all()).amount
        line = awards.pop((seat.user_id, seat.pk), None)
        if line is None:
            yield f"Seat {seat.number} earned {due}, but the ledger has no award for it."
        elif line.amount != due and not (_is_capped(line) or _was_rounded_away(line, due)):
            yield f"Seat {seat.number} earned {due}, but ledger line {line.pk} pays {line.amount}."
    for line in awards.values():
        yield f"Ledger line {line.pk} is an award that its owner did not earn here."


def _is_capped(line: LedgerLine) -> bool:
    return (line.amount, line.code) == (credit.CAPPED.amount, credit.CAPPED.reason.code)


def _was_rounded_away(line: LedgerLine, due: int) -> bool:
    return not line.has_minimum and (line.amount, due) == (0, credit.MINIMUM)
