"""Dealing and settling rounds. The caller holds the match's lock."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from game import engine
from game.engine import Replay
from game.engine.cards import BIG_CASSINO, LITTLE_CASSINO
from game.engine.shuffle import join_cuts, shuffled_deck
from game.models import Match, Result, Round, Seat, Status
from game.signals import match_completed
from game.sittings import Sitting


def begin_play(sitting: Sitting) -> None:
    """Every seat is filled, so every cut is in."""
    match = sitting.match
    _tell_the_last_table(match)
    match.status = Status.LIVE
    if sum(not seat.level for seat in sitting.seats) == 1:
        # There is nobody to wait for, and nobody whom a hint would wrong.
        match.idle_limit, match.hints_allowed = None, True
    match.save(update_fields=["status", "idle_limit", "hints_allowed"])
    for seat in sitting.seats:
        seat.opposition = sitting.opposition_to(seat)
    Seat.objects.bulk_update(sitting.seats, ["opposition"])
    deal_round(sitting)


def deal_round(sitting: Sitting) -> None:
    match, number = sitting.match, len(sitting.rounds) + 1
    cut = join_cuts(seat.cut for seat in sitting.seats)
    round_ = Round.objects.create(
        match=match,
        number=number,
        dealer=engine.dealer_of_round(match.rules, number),
        deck=" ".join(map(engine.write_card, shuffled_deck(match.secret, cut, number))),
    )
    sitting.rounds.append(round_)
    sitting.replay = Replay(sitting.opening_of(round_))


def settle_round(sitting: Sitting) -> None:
    state, match, round_ = sitting.replay.state, sitting.match, sitting.rounds[-1]
    score = engine.score_round(state)
    round_.points = list(score.points)
    round_.save(update_fields=["points"])

    for seat, pile, sweeps in zip(sitting.seats, state.piles, state.sweeps, strict=True):
        seat.sweeps += sweeps
        seat.big_cassinos += bool(pile & BIG_CASSINO)
        seat.little_cassinos += bool(pile & LITTLE_CASSINO)
        if score.winner is not None:
            has_won = match.rules.side_of(seat.number) == score.winner
            seat.result = Result.WON if has_won else Result.LOST
        seat.save(update_fields=["sweeps", "big_cassinos", "little_cassinos", "result"])

    if score.winner is not None:
        end_match(match, winner=score.winner)
        match_completed.send(sender=Match, sitting=sitting)


def end_match(
    match: Match, *, winner: int | None = None, left_by: int | None = None, timed_out: bool = False
) -> None:
    if match.status == Status.WAITING:
        _tell_the_last_table(match)
    match.status = Status.ABANDONED if winner is None else Status.COMPLETED
    match.winner, match.left_by, match.timed_out = winner, left_by, timed_out
    match.ended_at = timezone.now()
    match.save(update_fields=["status", "winner", "left_by", "timed_out", "ended_at"])


def _tell_the_last_table(match: Match) -> None:
    """Its result screen shows this one as an offer. Waiting for the commit keeps locks in order."""
    if match.is_shared:
        last = Match.objects.filter(rematch=match)
        transaction.on_commit(lambda: last.update(version=F("version") + 1), robust=True)
