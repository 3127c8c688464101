"""Moves, hints, undos and new rounds. Each names the ply that it answers, so it acts once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from game import engine, mina, models
from game.engine import Move
from game.mina.review import moments_of
from game.models import Seat
from game.services.errors import Refused, Stale
from game.services.rounds import deal_round, settle_round
from game.services.transactions import match_transaction
from game.sittings import Sitting


def play_move(*, sitting: Sitting, seat: Seat, move: Move, ply: int) -> Sitting:
    """Raises `IllegalMove` or `Stale`, with nothing written."""
    with _turn_transaction(sitting) as sitting:
        check_turn(sitting, seat, ply)
        _record(sitting, move)
    return sitting


def play_computer(*, sitting: Sitting, ply: int) -> Sitting:
    level = _computers_turn(sitting, ply).level or mina.DEFAULT_LEVEL
    # She thinks before the lock is taken, so that nobody waits for her.
    move = mina.choose(sitting.replay.view(), level, seed=sitting.match.seed_at(ply))
    with _turn_transaction(sitting) as sitting:
        seat = _computers_turn(sitting, ply)
        if seat.has_stand_in:
            seat.stand_in_moves += 1
            seat.save(update_fields=["stand_in_moves"])
            sitting.stand_in_plies.add(ply)
        _record(sitting, move, by_stand_in=seat.has_stand_in)
    return sitting


def give_hint(*, sitting: Sitting, seat: Seat, ply: int) -> tuple[Sitting, mina.Hint]:
    check_turn(sitting, seat, ply)
    if not sitting.match.hints_allowed:
        raise Refused(_("Hints are off at this table."))
    hint = mina.hint(sitting.replay.view())
    with _turn_transaction(sitting, is_play=False) as sitting:
        check_turn(sitting, seat, ply)
        seat = sitting.seats[seat.number]
        seat.hints_used += 1
        seat.save(update_fields=["hints_used"])
    return sitting, hint


def undo_move(*, sitting: Sitting, seat: Seat, ply: int) -> Sitting:
    """Go back to the seat's last choice, past any forced move and whatever the computer played."""
    with _turn_transaction(sitting) as sitting:
        if not sitting.may_undo(seat):
            raise Stale
        round_, turns = sitting.rounds[-1], sitting.replay.turns
        moments = moments_of(sitting.opening_of(round_), turns, round_.plies.start)
        own = [moment for moment in moments if moment.view.seat == seat.number]
        # The computer may have replied since the page was drawn, but the player may not have.
        if not own[-1].ply < ply <= sitting.ply:
            raise Stale
        choice = next(moment for moment in reversed(own) if not moment.is_forced)
        sitting.match.moves.filter(ply__gte=choice.ply).delete()
        sitting.replay = sitting.replay_of(round_)
        seat = sitting.seats[seat.number]
        seat.undos_used += 1
        seat.save(update_fields=["undos_used"])
    return sitting


def start_next_round(*, sitting: Sitting, seat: Seat, ply: int) -> Sitting:
    """Put away the score sheet that ends at this ply, and deal unless someone else has."""
    with match_transaction(sitting) as sitting:
        seat = sitting.seats[seat.number]
        unread = [round_ for round_ in sitting.rounds[seat.sheets_read :] if round_.points]
        sheet = next((round_ for round_ in unread if round_.plies.stop == ply), None)
        if sheet is None or sitting.match.is_over:
            raise Stale
        seat.sheets_read = sheet.number
        seat.save(update_fields=["sheets_read"])
        if sheet == sitting.rounds[-1]:
            deal_round(sitting)
    return sitting


def check_turn(sitting: Sitting, seat: Seat, ply: int) -> None:
    if sitting.mover != seat or sitting.ply != ply:
        raise Stale


@contextmanager
def _turn_transaction(sitting: Sitting, *, is_play: bool = True) -> Iterator[Sitting]:
    """After an undo the same ply can be another position, so one since the read makes it stale."""
    undos = sitting.undos
    with match_transaction(sitting, is_play=is_play, restarts_wait=is_play) as sitting:
        if sitting.undos != undos:
            raise Stale
        yield sitting


def _computers_turn(sitting: Sitting, ply: int) -> Seat:
    seat = sitting.mover
    if seat is None or not seat.is_computer_played or sitting.ply != ply:
        raise Stale
    return seat


def _record(sitting: Sitting, move: Move, *, by_stand_in: bool = False) -> None:
    ply, seat = sitting.ply, sitting.replay.state.turn
    sitting.replay = sitting.replay.play(move)
    notation = engine.write_move(move)
    models.Move.objects.create(
        match=sitting.match, ply=ply, seat=seat, notation=notation, by_stand_in=by_stand_in
    )
    if sitting.replay.state.is_over:
        settle_round(sitting)
