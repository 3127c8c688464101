"""A room follows its tables. Each of these runs under the match's lock."""

from functools import partial
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from game.match_state import MatchState
from game.models import Match, Member, Seat
from game.players import Player
from game.services.rooms.tables import check_may_sit, note_table
from game.services.rooms.transactions import tell_the_room, tell_the_room_of
from game.signals import match_began, match_ended, round_ended, seat_left, seat_taken


@receiver(seat_taken)
def note_the_members_table(match: Match, player: Player, **kwargs: Any) -> None:
    if match.is_in_room:
        check_may_sit(match, player)
    if match.room_id:
        note_table(match, player)


@receiver(seat_left)
def forget_the_members_table(match: Match, player: Player, **kwargs: Any) -> None:
    Member.objects.of(player).filter(table=match).update(table=None)
    tell_the_room_of(match)


@receiver(match_began)
def count_it_in_the_standings(state: MatchState, **kwargs: Any) -> None:
    match = state.match
    tell_the_room_of(match)
    if match.is_in_room:
        people = [seat for seat in state.seats if not seat.level]
        for seat in people:
            seat.member = Member.objects.of(seat.holder).filter(room=match.room_id).first()
        Seat.objects.bulk_update(people, ["member"])


@receiver(round_ended)
def show_the_score(state: MatchState, **kwargs: Any) -> None:
    if state.match.is_in_room:
        tell_the_room_of(state.match)


@receiver(match_ended)
def show_the_result(state: MatchState, **kwargs: Any) -> None:
    tell_the_room_of(state.match)
    for seat in state.seats:
        if seat.daily_try:
            transaction.on_commit(partial(_tell_the_rooms_of, seat.holder), robust=True)


def _tell_the_rooms_of(player: Player) -> None:
    """They show their members' results in the day's deal."""
    for room_id in Member.objects.of(player).in_rooms().values_list("room", flat=True):
        tell_the_room(room_id)
