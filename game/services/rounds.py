"""Dealing and settling rounds. The caller holds the match's lock."""

from django.utils import timezone

from game import engine
from game.engine import Replay
from game.engine.cards import BIG_CASSINO, LITTLE_CASSINO
from game.engine.shuffle import join_cuts, shuffled_deck
from game.models import Ending, Match, Member, Round, Seat, Status
from game.models.seats import local_start_of
from game.services.endings import end, end_by_play, tell_the_last_table
from game.services.transactions import tell_the_room_of
from game.sittings import Sitting, margin_of, rotated


def begin_play(sitting: Sitting) -> None:
    """Every seat is filled, so every cut is in."""
    match = sitting.match
    tell_the_last_table(match)
    tell_the_room_of(match)
    match.status = Status.LIVE
    if sum(not seat.level for seat in sitting.seats) == 1 and not match.is_in_room:
        # There is nobody to wait for, and a hint wrongs nobody unless results are compared.
        is_compared = match.is_rated or any(seat.daily_try for seat in sitting.seats)
        match.is_shared, match.hints_allowed = False, not is_compared
        match.room = None
    match.save(update_fields=["status", "is_shared", "hints_allowed", "room"])
    for seat in sitting.seats:
        seat.opposition = sitting.opposition_to(seat)
        if match.is_in_room and not seat.level:
            seat.member = Member.objects.of(seat.holder).filter(room=match.room_id).first()
        if match.is_shared and sitting.previous:
            seat.series_wins = _wins_before(seat, sitting.previous)
        if seat.daily_try:
            seat.day_began_at = local_start_of(seat.daily_try)
    Seat.objects.bulk_update(sitting.seats, ["opposition", "member", "series_wins", "day_began_at"])
    deal_round(sitting)


def _wins_before(seat: Seat, previous: Sitting) -> int:
    if seat.level:
        place = rotated if seat.match.is_rotated else int
        was = next(one for one in previous.seats if place(one.number) == seat.number)
        return was.series_wins_after if was.level else 0
    own = previous.seat_of(seat.holder)
    return own.series_wins_after if own else 0


def deal_round(sitting: Sitting) -> None:
    match, number = sitting.match, len(sitting.rounds) + 1
    cut = join_cuts(seat.cut for seat in sitting.seats)
    round_ = Round.objects.create(
        match=match,
        number=number,
        dealer=engine.dealer_of_round(match.rules, number),
        deck=" ".join(map(engine.write_card, shuffled_deck(match.secret, cut, number))),
    )
    match.waiting_since = timezone.now()
    match.save(update_fields=["waiting_since"])
    sitting.rounds.append(round_)
    sitting.replay = Replay(sitting.opening_of(round_))


def settle_round(sitting: Sitting) -> None:
    state, round_ = sitting.replay.state, sitting.rounds[-1]
    score = engine.score_round(state)
    round_.points = list(score.points)
    round_.save(update_fields=["points"])
    if sitting.match.is_in_room:
        tell_the_room_of(sitting.match)

    for seat, pile, sweeps in zip(sitting.seats, state.piles, state.sweeps, strict=True):
        seat.sweeps += sweeps
        seat.big_cassinos += bool(pile & BIG_CASSINO)
        seat.little_cassinos += bool(pile & LITTLE_CASSINO)
        if sitting.match.daily_id:
            seat.margin = margin_of(score.points, seat.number)
        seat.save(update_fields=["sweeps", "big_cassinos", "little_cassinos", "margin"])

    # A day's deal is one round, even if that is tied.
    if score.winner is not None or sitting.match.daily_id:
        end_by_play(sitting, score.winner)


def end_match(
    match: Match, *, winner: int | None = None, left_by: int | None = None, timed_out: bool = False
) -> None:
    """End a match without giving its seats results. The arguments say how it ended."""
    if winner is not None:
        ending = Ending.PLAYED_OUT
    elif left_by is None:
        ending = Ending.CLOSED
    elif match.status == Status.WAITING:
        ending = Ending.CALLED_OFF
    else:
        ending = Ending.TIMED_OUT if timed_out else Ending.RESIGNED
    end(Sitting(match, Seat.objects.load(match)), ending, winner=winner, left_by=left_by)
