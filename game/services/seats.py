"""Changing who holds a seat: at sign-in, when staff clear a name, when an account is deleted."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from django.db import transaction
from django.db.models import F, QuerySet

from game.models import Match, Seat, Status
from game.players import Player
from game.services.leaving import vacate
from game.services.namesakes import number_namesakes
from game.services.transactions import load_for_update, lock_matches
from game.sittings import Sitting


@transaction.atomic
def claim_seats(*, guest: str, player: Player) -> list[Sitting]:
    """Move a guest's seats to a user, oldest first, except where the user is already seated."""
    claimed = []
    for sitting, seat in _each_for_update(Seat.objects.filter(guest=guest)):
        if seat.guest == guest and not sitting.seat_of(player):
            seat.user_id, seat.guest, seat.name = player
            seat.save(update_fields=["user", "guest", "name"])
            number_namesakes(sitting.seats, newcomer=seat)
            claimed.append(sitting)
    return claimed


@transaction.atomic
def rename_seats(*, seats: QuerySet[Seat], name: str) -> None:
    lock_matches(_matches_of(seats))
    _matches_of(seats).update(version=F("version") + 1)
    renamed = dict(seats.values_list("match", "number"))
    seats.update(name=name)
    shared = Seat.objects.filter(match__in=renamed, match__is_shared=True)
    for match_id, at_table in groupby(shared.order_by("match"), attrgetter("match_id")):
        table = sorted(at_table, key=attrgetter("number"))
        number_namesakes(table, newcomer=table[renamed[match_id]])


def lock_matches_of(*, user_id: int) -> None:
    """Lock all that `release_seats` writes, for a caller who will go on to lock the user."""
    own = _matches_of(Seat.objects.filter(user=user_id))
    # Deleting a rematch also changes the match that led to it.
    lock_matches(own | Match.objects.filter(rematch__in=own))


@transaction.atomic
def release_seats(*, user_id: int) -> None:
    """Delete the matches that were this user's alone, and leave the others whole but nameless."""
    lock_matches_of(user_id=user_id)
    seats = Seat.objects.filter(user=user_id)
    # A review is begun without the match's lock, and must not appear once the rows are collected.
    list(seats.select_for_update().values_list("id"))
    others = Seat.objects.filter(match__seats__user=user_id).exclude(user=user_id)
    shared = others.exclude(user=None, guest="").values("match")
    Match.objects.filter(id__in=seats.values("match")).exclude(id__in=shared).delete()

    for sitting, seat in _each_for_update(seats):
        seat.user, seat.name = None, ""
        seat.has_stand_in = sitting.match.status == Status.LIVE
        seat.save(update_fields=["user", "name", "has_stand_in"])
        if sitting.match.status == Status.WAITING:
            vacate(sitting.match, seat)


def _matches_of(seats: QuerySet[Seat]) -> QuerySet[Match]:
    return Match.objects.filter(id__in=seats.values("match"))


def _each_for_update(seats: QuerySet[Seat]) -> Iterator[tuple[Sitting, Seat]]:
    lock_matches(_matches_of(seats))
    in_order = seats.order_by("match__ended_at", "match").values_list("match", "number")
    for match_id, number in list(in_order):
        try:
            sitting = load_for_update(match_id)
        except Match.DoesNotExist:
            # Old guest matches may be being cleared at this moment.
            continue
        yield sitting, sitting.seats[number]
