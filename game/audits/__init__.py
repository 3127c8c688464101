"""Replaying a match, from a record or from its rows, to see whether it is what it claims to be."""

from game.audits.matches import audit_match, read_steadily, stored_matches
from game.audits.reading import BadRecord, Record, read_record
from game.audits.records import Audit, Fault, PlayedRound, audit_record

__all__ = [
    "Audit",
    "BadRecord",
    "Fault",
    "PlayedRound",
    "Record",
    "audit_match",
    "audit_record",
    "read_record",
    "read_steadily",
    "stored_matches",
]
