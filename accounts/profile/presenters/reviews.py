"""A user's own choices in their latest reviews, read without replaying any match."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from operator import or_
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from game import engine
from game.engine import CassinoError
from game.mina.advice.review import Grade, accuracy_of
from game.models import Match, Move, Review, Seat, Status

LATEST = 20


class Fault(NamedTuple):
    match: Match
    played: engine.Move
    grade: Grade


class ReviewedMatch(NamedTuple):
    match: Match
    accuracy: float
    choices: int
    faults: list[Fault]


def reviewed_matches_of(user: User) -> list[ReviewedMatch]:
    """Oldest first."""
    seats = list(_reviewed(user).select_related("match", "review")[:LATEST])
    own_moves = _own_moves(seats)
    reviewed: list[ReviewedMatch] = []
    for seat in sorted(seats, key=lambda seat: seat.match.ended_at or seat.match.updated_at):
        # One damaged match must not take down the profile.
        with suppress(CassinoError, LookupError, TypeError, ValueError):
            reviewed += _read(seat.review, own_moves[seat.match_id])
    return reviewed


def match_to_review(user: User) -> UUID | None:
    """The latest that was played out, unless it has been reviewed."""
    latest = _counted(user).filter(match__status=Status.COMPLETED).first()
    if latest is None or _reviewed(user).filter(id=latest.id).exists():
        return None
    return latest.match_id


def _counted(user: User) -> QuerySet[Seat]:
    """Latest first, by id, so that the database need not sort a long history.

    Practice at a daily deal is left out, since the player may have seen the cards before.
    """
    return user.seats.filter(Q(match__daily=None) | Q(daily_try__isnull=False)).order_by("-id")


def _reviewed(user: User) -> QuerySet[Seat]:
    ungraded = Move.objects.filter(match=OuterRef("match"), ply__gte=OuterRef("review__next_ply"))
    return _counted(user).filter(~Exists(ungraded), review__isnull=False)


def _own_moves(seats: list[Seat]) -> dict[UUID, dict[int, str]]:
    """By match and ply. A stand-in's moves are not the player's."""
    by_match: dict[UUID, dict[int, str]] = defaultdict(dict)
    if seats:
        theirs = reduce(or_, (Q(match=seat.match_id, seat=seat.number) for seat in seats))
        moves = Move.objects.filter(theirs, by_stand_in=False).order_by()
        for match_id, ply, notation in moves.values_list("match", "ply", "notation"):
            by_match[match_id][ply] = notation
    return by_match


def _read(review: Review, own_moves: dict[int, str]) -> Iterator[ReviewedMatch]:
    """Nothing, if the player made no choice."""
    match = review.seat.match
    grades = [Grade.from_dict(entry) for entry in review.entries if entry["ply"] in own_moves]
    faults = [
        Fault(match, engine.parse_move(own_moves[grade.ply]), grade)
        for grade in grades
        if grade.verdict(match.rules).is_fault
    ]
    if grades and match.ended_at:
        yield ReviewedMatch(match, accuracy_of(match.rules, grades), len(grades), faults)
