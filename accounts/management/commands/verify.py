from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from tqdm import tqdm

from accounts.credit.audits import faults_in_awards, stray_awards
from accounts.ratings.audits import faults_in_changes, faults_in_ratings
from game.audits.matches import audit_match, read_steadily, stored_matches
from game.audits.reading import BadRecord, read_record
from game.audits.records import audit_record
from game.models import Match


class Command(BaseCommand):
    help = "Check a match's record.json or, with no file, every match, the ledger and the ratings."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="a downloaded record.json")

    def handle(self, *, file: Path | None, verbosity: int, **options: Any) -> None:
        if file:
            self.verify_file(file)
            return
        try:
            self.verify_site(is_quiet=verbosity == 0)
        except DatabaseError as error:
            advice = "Check CASSINO_DATA_DIR or DATABASE_URL, and run `cassino migrate`."
            raise CommandError(f"The database can't be read: {error}. {advice}") from error

    def verify_file(self, path: Path) -> None:
        try:
            with path.open("rb") as file:
                record = read_record(file)
        except OSError as error:
            raise CommandError(f"{path} can't be read: {error.strerror}.") from error
        except BadRecord as error:
            raise CommandError(f"{path} can't be checked. {error}") from error

        audit = audit_record(record)
        if audit.faults:
            raise CommandError(audit.faults[0].told(with_evidence=True))
        moves = sum(len(round_.moves) for round_ in record.rounds)
        self.stdout.write("The record is sound: its seal, cut, decks, moves and scores agree.")
        self.stdout.write(f"Seal: {record.seal}\nCut: {record.cut!r}")
        self.stdout.write(f"Rounds: {len(record.rounds)}\nMoves: {moves}")
        if audit.score:
            self.stdout.write(f"Score: {'-'.join(map(str, audit.score.totals))}")
        winner = "nobody, as it was abandoned" if audit.winner is None else f"side {audit.winner}"
        self.stdout.write(f"Winner: {winner}")

    def verify_site(self, *, is_quiet: bool) -> None:
        total, mismatches = Match.objects.count(), 0
        stored = stored_matches("awards", "rating_changes")
        with tqdm(stored, total=total, unit=" matches", disable=is_quiet) as matches:
            for fault in _site_faults(iter(matches)):
                mismatches += 1
                with tqdm.external_write_mode():
                    self.stdout.write(fault)
        if mismatches:
            raise CommandError(f"Matches replayed: {total:,}. Mismatches: {mismatches:,}.")
        self.stdout.write(f"Matches replayed: {total:,}. They and the ledger are sound.")


def _site_faults(matches: Iterator[Match]) -> Iterator[str]:
    for match in matches:
        for fault in confirmed_faults(match):
            yield f"Match {match.id}: {fault}"
    yield from stray_awards()
    yield from faults_in_ratings()


def confirmed_faults(match: Match) -> list[str]:
    """What is wrong with a match, its awards or its ratings, on a site that may be in use."""
    if not _faults_of(match):
        return []
    # A move or a sign-up between two queries looks like damage, so read the match again.
    try:
        return read_steadily(match.id, _faults_of)
    except Match.DoesNotExist:
        return []


def _faults_of(match: Match) -> list[str]:
    faults = [fault.told(with_evidence=match.is_revealed) for fault in audit_match(match).faults]
    # Nobody can say what a faulty match should have paid.
    return faults or [*faults_in_awards(match), *faults_in_changes(match)]
