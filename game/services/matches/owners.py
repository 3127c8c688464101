"""Changing who holds a seat, or their name or portrait, across all of their matches."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from game.match_state import MatchState
from game.models import OVER, UNFINISHED, Ending, Match, Seat, Status
from game.players import Player, is_unclaimed
from game.services.matches.namesakes import number_namesakes
from game.services.matches.open_seats import vacate
from game.services.matches.results import end_by_leaving
from game.services.matches.transactions import in_batches, load_for_update, lock_matches
from game.signals import seat_claimed

# How many matches a transaction takes on. Each batch is a few milliseconds' work.
CLAIM_BATCH = 4
DELETE_BATCH = 10
RENAME_BATCH = 50

_OLDEST_FIRST = ("match__ended_at", "match")


def batches_to_claim(*, guest: str) -> Iterator[Sequence[UUID]]:
    """A guest's matches, oldest first, in batches for `claim_seats`."""
    seats = Seat.objects.filter(guest=guest).order_by(*_OLDEST_FIRST)
    return in_batches(list(seats.values_list("match", flat=True)), CLAIM_BATCH)


@transaction.atomic
def claim_seats(*, guest: str, player: Player, match_ids: Sequence[UUID]) -> None:
    """Give a guest's seats to a player, oldest first, except where that one is already seated."""
    for state, seat in _each_for_update(Seat.objects.filter(guest=guest, match__in=match_ids)):
        if seat.guest == guest and not state.seat_of(player):
            name = player.name if player.user_id else seat.name
            seat.holder = player._replace(name=name, portrait=player.portrait or seat.portrait)
            if player.guest and not is_unclaimed(guest):
                seat.former_holder = guest
            seat.save(update_fields=["user", "guest", "name", "portrait", "former_holder"])
            number_namesakes(state.seats, newcomer=seat)
            seat_claimed.send(sender=Match, state=state, seat=seat)


def rename_seats(*, seats: QuerySet[Seat], name: str) -> None:
    """In short transactions. After a crash the work can be done again."""
    matches = _matches_of(seats).order_by("created_at", "id")
    for match_ids in in_batches(list(matches.values_list("id", flat=True)), RENAME_BATCH):
        batch = seats.filter(match__in=match_ids)
        with transaction.atomic():
            _update(batch, name=name)
            renamed = dict(batch.values_list("match", "number"))
            shared = Seat.objects.filter(match__in=renamed, match__is_shared=True)
            for match_id, at_table in groupby(shared.order_by("match"), attrgetter("match_id")):
                table = sorted(at_table, key=attrgetter("number"))
                number_namesakes(table, newcomer=table[renamed[match_id]])


@transaction.atomic
def change_portrait(*, player: Player, portrait: str) -> None:
    """In each unfinished match, and in the latest of all, whose result may be on show."""
    seats = Seat.objects.of(player)
    latest = seats.order_by("-match__updated_at").values_list("id", flat=True).first()
    _update(seats.filter(Q(id=latest) | Q(match__status__in=UNFINISHED)), portrait=portrait)


def _update(seats: QuerySet[Seat], **fields: str) -> None:
    lock_matches(_matches_of(seats))
    _matches_of(seats).update(version=F("version") + 1)
    seats.update(**fields)


def lock_matches_of(*, user_id: int) -> None:
    """Lock all that `release_seats` writes, for a caller who will go on to lock the user."""
    _lock_for_deleting(Seat.objects.filter(user=user_id))


def delete_solo_matches(*, user_id: int) -> None:
    """The long part of `release_seats`, in short transactions. Call it first, outside any."""
    seats = Seat.objects.filter(user=user_id)
    solo = _solo_matches(seats, user_id).order_by("created_at", "id")
    for match_ids in in_batches(list(solo.values_list("id", flat=True)), DELETE_BATCH):
        with transaction.atomic():
            _delete_solo_matches(seats.filter(match__in=match_ids), user_id)


@transaction.atomic
def release_seats(*, user_id: int) -> None:
    """Delete the matches that were this user's alone, and leave the others whole but nameless."""
    seats = Seat.objects.filter(user=user_id)
    _delete_solo_matches(seats, user_id)

    # The computer plays no part of a rated match, so the other player wins it.
    rated = seats.filter(match__is_rated=True, match__status=Status.LIVE)
    for state, seat in _each_for_update(rated):
        end_by_leaving(state, seat, Ending.RESIGNED)

    is_beside = Exists(seats.filter(match=OuterRef("match"), number=OuterRef("shares_with")))
    here = Seat.objects.filter(is_beside, match__in=seats.values("match"))
    here.filter(match__status__in=UNFINISHED).update(has_stand_in=True)
    here.update(name="")

    finished = seats.filter(match__status__in=OVER)
    _matches_of(finished).update(version=F("version") + 1)
    finished.update(user=None, name="", portrait="", has_stand_in=False)
    for state, seat in _each_for_update(seats):
        seat.user, seat.name, seat.portrait = None, "", ""
        seat.has_stand_in = state.match.status == Status.LIVE
        seat.save(update_fields=["user", "name", "portrait", "has_stand_in"])
        if state.match.status == Status.WAITING:
            vacate(state, seat)


def _delete_solo_matches(seats: QuerySet[Seat], user_id: int) -> None:
    _lock_for_deleting(seats)
    # A review is begun without the match's lock, and must not appear once the rows are collected.
    list(seats.select_for_update().values_list("id"))
    _solo_matches(seats, user_id).delete()


def _lock_for_deleting(seats: QuerySet[Seat]) -> None:
    own = _matches_of(seats)
    # Deleting a rematch also changes the match that led to it.
    lock_matches(own | Match.objects.filter(rematch__in=own))


def _solo_matches(seats: QuerySet[Seat], user_id: int) -> QuerySet[Match]:
    others = Seat.objects.filter(match__in=seats.values("match")).exclude(user=user_id)
    return _matches_of(seats).exclude(id__in=others.exclude(user=None, guest="").values("match"))


def _matches_of(seats: QuerySet[Seat]) -> QuerySet[Match]:
    return Match.objects.filter(id__in=seats.values("match"))


def _each_for_update(seats: QuerySet[Seat]) -> Iterator[tuple[MatchState, Seat]]:
    lock_matches(_matches_of(seats))
    in_order = seats.order_by(*_OLDEST_FIRST).values_list("match", "number")
    for match_id, number in list(in_order):
        try:
            state = load_for_update(match_id)
        except Match.DoesNotExist:
            # Old guest matches may be being cleared at this moment.
            continue
        yield state, state.seats[number]
