"""Seating a room. Its tables are dealt only as their players sit down, since each must cut."""

import secrets
from collections import defaultdict
from collections.abc import Mapping
from uuid import uuid4

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.engine import Rules
from game.match_state import MatchState
from game.models import IDLE_LIMITS, OVER, Match, Member, Room, Seat, Status
from game.services.errors import Refused, Stale
from game.services.matches.namesakes import number_namesakes
from game.services.matches.open_seats import deal_if_ready, give_to_computer, seat_computer
from game.services.matches.results import call_off
from game.services.matches.starting import create_table
from game.services.matches.transactions import load_for_update, lock_matches
from game.services.rooms.members import host_transaction
from game.services.rooms.table_plans import Table, familiarity, plan_tables
from game.services.rooms.tables import EVENING_BREAK, seats_in_play

SEATINGS_REMEMBERED = 24


def free_members(room: Room) -> QuerySet[Member]:
    """Those who are present, and not playing."""
    playing = seats_in_play(room.id).exclude(member=None)
    return room.members.current().present().exclude(id__in=playing.values("member"))


def seat_everyone(
    *,
    host: Member,
    rules: Rules,
    level: str,
    seating_count: int,
    hints_allowed: bool = False,
    host_sits_out: bool = False,
) -> None:
    """The count is the one that the host's page knew, so a double click seats the room once."""
    with host_transaction(host) as room:
        if room.seating_count != seating_count:
            raise Stale
        # All at once, as accepting a rematch locks a finished table and then a waiting one.
        is_last_result = Q(members__isnull=False, status__in=OVER)
        lock_matches(room.matches.filter(is_last_result | Q(status=Status.WAITING)))
        _call_off_undealt(room)
        free = free_members(room).exclude(is_host=True) if host_sits_out else free_members(room)
        members = free.select_related("user").in_bulk()
        if host_sits_out and not room.members.current().present().filter(is_host=False).exists():
            raise Refused(_("Nobody else is here to be seated."))
        if not members:
            raise Refused(_("Everyone who is here is still playing."))
        met = familiarity(_earlier_seatings(room))
        plan = plan_tables(sorted(members), rules, met, secrets.SystemRandom())

        now = timezone.now()
        if room.seated_at is None or room.seated_at < now - EVENING_BREAK:
            room.evening_began_at = now
        room.settings, room.level = rules.as_dict(), level
        room.hints_allowed, room.host_sits_out = hints_allowed, host_sits_out
        room.seating_count, room.seated_at = seating_count + 1, now
        room.save()
        # Whoever is still looking at their last result is called from there.
        last = Match.objects.filter(members__in=list(members), status__in=OVER)
        last.update(version=F("version") + 1)
        for table in plan:
            _lay_table(room, [members[one] if one else None for one in table])


def swap_seats(*, host: Member, seats: Mapping[int, str]) -> None:
    """Swap two seats at undealt tables, each given by its id and the name that the host saw."""
    with host_transaction(host) as room:
        tables = room.matches.filter(seats__in=list(seats), seating_number__isnull=False)
        lock_matches(tables)
        states = [load_for_update(id_) for id_ in {*tables.values_list("id", flat=True)}]
        found = {seat.id: (state, seat) for state in states for seat in state.seats}
        if any(id_ not in found or found[id_][1].name != name for id_, name in seats.items()):
            raise Stale
        if any(state.match.status != Status.WAITING for state in states):
            raise Refused(_("Seats can be swapped only before their tables are dealt."))
        _swap(room, *(found[id_] for id_ in seats))
        for state in states:
            deal_if_ready(state)


def _swap(room: Room, first: tuple[MatchState, Seat], second: tuple[MatchState, Seat]) -> None:
    is_one_table = first[0] is second[0]
    # A cut was made for one table's seal, so whoever changes tables cuts again.
    arriving = [
        (seat.holder, seat.level, seat.cut if is_one_table else "", seat.cut_by_server)
        for _state, seat in (second, first)
    ]
    for state, seat in (first, second):
        give_to_computer(state, seat, room.level)
        seat.name = ""
    for (state, seat), (holder, level, cut, by_server) in zip(
        (first, second), arriving, strict=True
    ):
        if level:
            seat_computer(seat, level, state.seats)
        else:
            seat.holder = holder
            seat.level, seat.cut, seat.cut_by_server = "", cut, by_server and bool(cut)
            room.members.of(holder).update(table=state.match)
        seat.save()
        number_namesakes(state.seats, newcomer=seat)


def _call_off_undealt(room: Room) -> None:
    waiting = room.matches.filter(status=Status.WAITING)
    for match_id in list(waiting.values_list("id", flat=True)):
        state = load_for_update(match_id)
        if state.match.status == Status.WAITING:
            call_off(state, by=state.match.host)


def _earlier_seatings(room: Room) -> list[list[tuple[Table, Rules]]]:
    """The tables that were dealt, latest seating first."""
    recent = room.matches.filter(
        seating_number__gt=room.seating_count - SEATINGS_REMEMBERED, rounds__number=1
    )
    by_seating: defaultdict[int | None, list[tuple[Table, Rules]]] = defaultdict(list)
    for match in recent.order_by("-seating_number").prefetch_related("seats"):
        by_seating[match.seating_number].append(
            ([s.member_id for s in match.seats.all()], match.rules)
        )
    return list(by_seating.values())


def _lay_table(room: Room, members: list[Member | None]) -> None:
    match, seats = create_table(
        room.rules,
        id=uuid4(),
        secret=secrets.token_hex(32),
        host=next(number for number, member in enumerate(members) if member),
        hints_allowed=room.hints_allowed,
        is_shared=True,
        idle_limit=min(IDLE_LIMITS),
        room=room,
        seating_number=room.seating_count,
    )
    for seat, member in zip(seats, members, strict=True):
        if member:
            seat.holder = member.player
        else:
            seat_computer(seat, room.level, seats)
    Seat.objects.bulk_create(seats)
    number_namesakes(seats, newcomer=seats[-1])
    room.members.filter(id__in=[member.id for member in members if member]).update(table=match)
