"""Ending a match. The caller holds its lock."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from game.engine.forfeits import counts_as_forfeit, forfeit_winner
from game.models import Ending, Match, Member, Result, Seat, Status
from game.players import Player
from game.services.transactions import tell_the_room, tell_the_room_of
from game.signals import match_completed, match_ended, showing_rated
from game.sittings import Sitting, totals_of


class Stakes(NamedTuple):
    """What it would mean for a seat to leave now."""

    is_loss: bool
    winner: int | None = None
    has_finished_round: bool = False


def stakes_of_leaving(sitting: Sitting, seat: Seat) -> Stakes:
    match, has_finished_round = sitting.match, any(round_.points for round_ in sitting.rounds)
    if not (match.is_shared or match.is_rated):
        return Stakes(has_finished_round, None, has_finished_round)
    if not sitting.rounds or not counts_as_forfeit(match.rules, sitting.ply, rated=match.is_rated):
        return Stakes(is_loss=False)
    totals = totals_of(sitting.rounds, match.rules.sides)
    return Stakes(True, forfeit_winner(match.rules, totals, seat.number), has_finished_round)


def why_no_rating_changes(match: Match, newcomer_id: int | None = None) -> str:
    """Blank unless a rated match is past a cap on repeats."""
    if not (match.is_rated and match.is_shared):
        return ""
    answers = showing_rated.send(sender=Match, match=match, newcomer_id=newcomer_id)
    return " ".join(answer for _receiver, answer in answers if answer)


def end_by_play(sitting: Sitting, winner: int | None) -> None:
    if winner is not None:
        losses = dict.fromkeys(range(sitting.match.rules.sides), Result.LOST)
        _give_results(sitting, losses | {winner: Result.WON})
    end(sitting, Ending.PLAYED_OUT, winner=winner)


def end_by_leaving(sitting: Sitting, seat: Seat, ending: Ending) -> None:
    stakes = stakes_of_leaving(sitting, seat)
    if stakes.is_loss:
        loser = sitting.match.rules.side_of(seat.number)
        _give_results(sitting, {loser: Result.LOST, stakes.winner: Result.WON})
    end(sitting, ending, winner=stakes.winner, left_by=seat.number)


def end(
    sitting: Sitting, ending: Ending, *, winner: int | None = None, left_by: int | None = None
) -> None:
    match = sitting.match
    if match.status == Status.WAITING:
        tell_the_last_table(match)
    match.status = Status.COMPLETED if ending == Ending.PLAYED_OUT else Status.ABANDONED
    match.ending, match.ended_at = ending, timezone.now()
    match.winner, match.left_by, match.timed_out = winner, left_by, ending == Ending.TIMED_OUT
    match.save(update_fields=["status", "ending", "ended_at", "winner", "left_by", "timed_out"])
    tell_the_room_of(match)
    for seat in sitting.seats:
        if seat.daily_try:
            transaction.on_commit(partial(_tell_the_rooms_of, seat.holder), robust=True)
    match_ended.send(sender=Match, sitting=sitting)
    if ending == Ending.PLAYED_OUT:
        match_completed.send(sender=Match, sitting=sitting)


def tell_the_last_table(match: Match) -> None:
    """Its result screen shows this one as an offer. Waiting for the commit keeps locks in order."""
    if match.is_shared:
        last = Match.objects.filter(rematch=match)
        transaction.on_commit(lambda: last.update(version=F("version") + 1), robust=True)


def _tell_the_rooms_of(player: Player) -> None:
    """They show their members' results in the day's deal."""
    for room_id in Member.objects.of(player).in_rooms().values_list("room", flat=True):
        tell_the_room(room_id)


def _give_results(sitting: Sitting, by_side: Mapping[Any, Result]) -> None:
    for seat in sitting.seats:
        seat.result = by_side.get(sitting.match.rules.side_of(seat.number), "")
        # A match that was dealt under version 0.1 ranked people below every computer level.
        seat.opposition = sitting.opposition_to(seat)
    Seat.objects.bulk_update(sitting.seats, ["result", "opposition"])
