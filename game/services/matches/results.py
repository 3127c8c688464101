"""Ending a match. The caller holds its lock."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from game.engine.forfeits import counts_as_forfeit, forfeit_winner
from game.match_state import MatchState, totals_of
from game.models import Ending, Match, Result, Seat, Status
from game.signals import match_ended, showing_rated


class Stakes(NamedTuple):
    """What it would mean for a seat to leave now."""

    is_loss: bool
    winner: int | None = None
    has_finished_round: bool = False


def stakes_of_leaving(state: MatchState, seat: Seat) -> Stakes:
    match, has_finished_round = state.match, any(round_.points for round_ in state.rounds)
    if not (match.is_shared or match.is_rated):
        return Stakes(has_finished_round, None, has_finished_round)
    if not state.rounds or not counts_as_forfeit(match.rules, state.ply, rated=match.is_rated):
        return Stakes(is_loss=False)
    totals = totals_of(state.rounds, match.rules.sides)
    return Stakes(True, forfeit_winner(match.rules, totals, seat.number), has_finished_round)


def why_no_rating_changes(match: Match, newcomer_id: int | None = None) -> str:
    """Blank unless a rated match is past a cap on repeats."""
    if not (match.is_rated and match.is_shared):
        return ""
    answers = showing_rated.send(sender=Match, match=match, newcomer_id=newcomer_id)
    return " ".join(answer for _receiver, answer in answers if answer)


def end_by_play(state: MatchState, winner: int | None) -> None:
    if winner is not None:
        losses = dict.fromkeys(range(state.match.rules.sides), Result.LOST)
        _give_results(state, losses | {winner: Result.WON})
    end(state, Ending.PLAYED_OUT, winner=winner)


def end_by_leaving(state: MatchState, seat: Seat, ending: Ending) -> None:
    stakes = stakes_of_leaving(state, seat)
    if stakes.is_loss:
        loser = state.match.rules.side_of(seat.number)
        _give_results(state, {loser: Result.LOST, stakes.winner: Result.WON})
    end(state, ending, winner=stakes.winner, left_by=seat.number)


def call_off(state: MatchState, *, by: int | None) -> None:
    """Before the deal. `by` is None if it was no seat's choice."""
    end(state, Ending.CALLED_OFF, left_by=by)


def end(
    state: MatchState, ending: Ending, *, winner: int | None = None, left_by: int | None = None
) -> None:
    match = state.match
    if match.status == Status.WAITING:
        tell_the_last_table(match)
    match.status = Status.COMPLETED if ending == Ending.PLAYED_OUT else Status.ABANDONED
    match.ending, match.ended_at = ending, timezone.now()
    match.winner, match.left_by = winner, left_by
    match.save(update_fields=["status", "ending", "ended_at", "winner", "left_by"])
    for seat in state.seats:
        if seat.stand_in_moves and 2 * seat.stand_in_moves > match.moves.count() / len(state.seats):
            seat.was_mostly_stand_in = True
            seat.save(update_fields=["was_mostly_stand_in"])
    match_ended.send(sender=Match, state=state)


def tell_the_last_table(match: Match) -> None:
    """Its result screen shows this one as an offer. Waiting for the commit keeps locks in order."""
    if match.is_shared:
        last = Match.objects.filter(rematch=match)
        transaction.on_commit(lambda: last.update(version=F("version") + 1), robust=True)


def _give_results(state: MatchState, by_side: Mapping[Any, Result]) -> None:
    for seat in state.seats:
        seat.result = by_side.get(state.match.rules.side_of(seat.number), "")
    Seat.objects.bulk_update(state.seats, ["result"])
