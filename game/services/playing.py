"""Moves, hints and new rounds. Each request names the ply that it answers, so it acts once."""

from django.db.models import F

from game import engine, mina, models
from game.engine import Move
from game.models import Seat, Status
from game.services.errors import Stale
from game.services.locking import locked
from game.services.rounds import deal_round, settle_round
from game.sittings import Sitting


def play_move(*, sitting: Sitting, seat: Seat, move: Move, ply: int) -> Sitting:
    """Raises `IllegalMove` or `Stale`, with nothing written."""
    with locked(sitting) as sitting:
        check_turn(sitting, seat, ply)
        sitting.replay = sitting.replay.play(move)
        models.Move.objects.create(
            match=sitting.match, ply=ply, seat=seat.number, notation=engine.write_move(move)
        )
        if sitting.replay.state.is_over:
            settle_round(sitting)
    return sitting


def play_computer(*, sitting: Sitting, ply: int) -> Sitting:
    seat = sitting.mover
    if seat is None or not seat.level or sitting.ply != ply:
        raise Stale
    # She thinks before the lock is taken, so that nobody waits for her.
    move = mina.choose(sitting.replay.view(), seat.level, seed=f"{sitting.match.id}:{ply}")
    return play_move(sitting=sitting, seat=seat, move=move, ply=ply)


def give_hint(*, sitting: Sitting, seat: Seat, ply: int) -> tuple[Sitting, mina.Hint]:
    check_turn(sitting, seat, ply)
    hint = mina.hint(sitting.replay.view())
    with locked(sitting) as sitting:
        check_turn(sitting, seat, ply)
        Seat.objects.filter(id=seat.id).update(hints_used=F("hints_used") + 1)
    return sitting, hint


def start_next_round(*, sitting: Sitting, seat: Seat, ply: int) -> Sitting:
    with locked(sitting) as sitting:
        if sitting.match.status != Status.LIVE or sitting.mover or sitting.ply != ply:
            raise Stale
        deal_round(sitting)
    return sitting


def check_turn(sitting: Sitting, seat: Seat, ply: int) -> None:
    if sitting.mover != seat or sitting.ply != ply:
        raise Stale
