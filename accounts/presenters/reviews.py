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
from game.mina.review import Grade, accuracy_of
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
    reviews = _latest_reviews(user)
    own_moves = _own_moves([review.seat for review in reviews])
    reviewed: list[ReviewedMatch] = []
    for review in reversed(reviews):
        # One damaged match must not take down the profile.
        with suppress(CassinoError, LookupError, TypeError, ValueError):
            reviewed += _read(review, own_moves[review.seat.match_id])
    return reviewed


def match_to_review(user: User) -> UUID | None:
    """The latest that was played out, unless it has been reviewed."""
    played_out = _counted(user).filter(match__status=Status.COMPLETED).order_by("-match__ended_at")
    latest = played_out.values_list("id", "match").first()
    if latest is None or _finished(Review.objects.filter(seat=latest[0])).exists():
        return None
    return latest[1]


def _counted(user: User) -> QuerySet[Seat]:
    """In practice at a daily deal, the player may have seen the cards before."""
    return user.seats.filter(Q(match__daily=None) | Q(daily_try__isnull=False))


def _finished(reviews: QuerySet[Review]) -> QuerySet[Review]:
    ungraded = Move.objects.filter(match=OuterRef("seat__match"), ply__gte=OuterRef("next_ply"))
    return reviews.filter(~Exists(ungraded))


def _latest_reviews(user: User) -> list[Review]:
    reviews = _finished(Review.objects.filter(seat__in=_counted(user)))
    # The ids alone are sorted, since the entries of a long history run to many megabytes.
    ids = list(reviews.order_by("-seat__match__ended_at").values_list("id", flat=True)[:LATEST])
    by_id = Review.objects.select_related("seat__match").in_bulk(ids)
    return [by_id[id_] for id_ in ids if id_ in by_id]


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
