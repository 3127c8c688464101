"""Moves, hints, undos and new rounds. Each names the ply that it answers, so it acts once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from game import engine, mina, models
from game.engine import Move
from game.match_state import MatchState
from game.models import Seat
from game.services.errors import Refused, Stale
from game.services.matches.rounds import deal_round, settle_round
from game.services.matches.transactions import match_transaction
from game.signals import turn_began


def play_move(*, state: MatchState, seat: Seat, move: Move, ply: int) -> MatchState:
    """Raises `IllegalMove` or `Stale`, with nothing written."""
    with _turn_transaction(state) as state:
        check_turn(state, seat, ply)
        _record(state, move)
    return state


def play_computer(*, state: MatchState, ply: int) -> MatchState:
    level = _computers_turn(state, ply).level or mina.DEFAULT_LEVEL
    # She thinks before the lock is taken, so that nobody waits for her.
    move = mina.choose(state.replay.view(), level, seed=state.match.seed_at(ply))
    with _turn_transaction(state) as state:
        seat = _computers_turn(state, ply)
        if seat.has_stand_in:
            seat.stand_in_moves += 1
            seat.save(update_fields=["stand_in_moves"])
            state.stand_in_plies.add(ply)
        _record(state, move, by_stand_in=seat.has_stand_in)
    return state


def show_cards(*, state: MatchState, seat: Seat, ply: int) -> None:
    """At a shared device. No table changes for anyone else, so nor does the version."""
    check_turn(state, seat, ply)
    state.match.shown_ply = ply
    state.match.save(update_fields=["shown_ply"])


def give_hint(*, state: MatchState, seat: Seat, ply: int) -> tuple[MatchState, mina.Hint]:
    check_turn(state, seat, ply)
    if not state.match.hints_allowed:
        raise Refused(_("Hints are off at this table."))
    hint = mina.hint(state.replay.view())
    with _turn_transaction(state, is_play=False) as state:
        check_turn(state, seat, ply)
        seat = state.seats[seat.number]
        seat.hints_used += 1
        seat.save(update_fields=["hints_used"])
    return state, hint


def may_undo(state: MatchState, seat: Seat) -> bool:
    """Only against the computer, and only within the round that is being played."""
    if not state.match.allows_undo or state.mover is None:
        return False
    return any(turn.seat == seat.number for turn in state.replay.turns)


def undo_move(*, state: MatchState, seat: Seat, ply: int) -> MatchState:
    """Go back to the seat's last choice, past any forced move and whatever the computer played."""
    with _turn_transaction(state) as state:
        if not may_undo(state, seat):
            raise Stale
        round_ = state.rounds[-1]
        own = [moment for moment in state.moments_of(round_) if moment.view.seat == seat.number]
        # The computer may have replied since the page was drawn, but the player may not have.
        if not own[-1].ply < ply <= state.ply:
            raise Stale
        choice = next(moment for moment in reversed(own) if not moment.is_forced)
        state.match.moves.filter(ply__gte=choice.ply).delete()
        state.replay = state.replay_of(round_)
        seat = state.seats[seat.number]
        seat.undos_used += 1
        seat.save(update_fields=["undos_used"])
    return state


def start_next_round(*, state: MatchState, seat: Seat, ply: int) -> MatchState:
    """Put away the score sheet that ends at this ply, and deal unless someone else has."""
    with match_transaction(state) as state:
        seat = state.seats[seat.number]
        unread = [round_ for round_ in state.rounds[seat.sheets_read :] if round_.points]
        sheet = next((round_ for round_ in unread if round_.plies.stop == ply), None)
        if sheet is None or state.match.is_over:
            raise Stale
        seat.sheets_read = sheet.number
        seat.save(update_fields=["sheets_read"])
        if sheet == state.rounds[-1]:
            deal_round(state)
    return state


def check_turn(state: MatchState, seat: Seat, ply: int) -> None:
    if state.mover != seat or state.ply != ply:
        raise Stale


@contextmanager
def _turn_transaction(state: MatchState, *, is_play: bool = True) -> Iterator[MatchState]:
    """After an undo the same ply can be another position, so one since the read makes it stale."""
    undos = state.undos
    with match_transaction(state, is_play=is_play, restarts_wait=is_play) as state:
        if state.undos != undos:
            raise Stale
        yield state


def _computers_turn(state: MatchState, ply: int) -> Seat:
    seat = state.mover
    if seat is None or not seat.is_computer_played or state.ply != ply:
        raise Stale
    return seat


def _record(state: MatchState, move: Move, *, by_stand_in: bool = False) -> None:
    ply, seat = state.ply, state.replay.state.turn
    state.replay = state.replay.play(move)
    notation = engine.write_move(move)
    models.Move.objects.create(
        match=state.match, ply=ply, seat=seat, notation=notation, by_stand_in=by_stand_in
    )
    if state.replay.state.is_over:
        settle_round(state)
    else:
        turn_began.send(sender=models.Match, state=state)
