"""Dealing and settling rounds. The caller holds the match's lock."""

from django.utils import timezone

from game import engine
from game.engine import Replay
from game.engine.cards import BIG_CASSINO, LITTLE_CASSINO
from game.engine.shuffle import join_cuts, shuffled_deck
from game.match_state import MatchState
from game.models import Match, Round, Seat, Status
from game.services.matches.results import end_by_play, tell_the_last_table
from game.services.matches.series import carry_wins_to
from game.signals import match_began, round_ended, turn_began


def begin_play(state: MatchState) -> None:
    """Every seat is filled, so every cut is in."""
    match = state.match
    tell_the_last_table(match)
    match_began.send(sender=Match, state=state)
    match.status = Status.LIVE
    is_alone = len({seat.device for seat in state.seats if not seat.level}) == 1
    if match.is_shared and is_alone and not match.is_in_room:
        # There is nobody to wait for, and a hint wrongs nobody unless it is rated.
        match.is_shared, match.hints_allowed, match.room = False, not match.is_rated, None
    match.save(update_fields=["status", "is_shared", "hints_allowed", "room"])
    for seat in state.seats:
        seat.opposition = state.opposition_to(seat)
    Seat.objects.bulk_update(state.seats, ["opposition"])
    carry_wins_to(state)
    deal_round(state)


def deal_round(state: MatchState) -> None:
    match, number = state.match, len(state.rounds) + 1
    cut = join_cuts(seat.cut for seat in state.seats)
    round_ = Round.objects.create(
        match=match,
        number=number,
        dealer=engine.dealer_of_round(match.rules, number),
        deck=" ".join(map(engine.write_card, shuffled_deck(match.secret, cut, number))),
    )
    match.waiting_since = timezone.now()
    match.save(update_fields=["waiting_since"])
    state.rounds.append(round_)
    state.replay = Replay(state.opening_of(round_))
    turn_began.send(sender=Match, state=state)


def settle_round(state: MatchState) -> None:
    final, round_ = state.replay.state, state.rounds[-1]
    score = engine.score_round(final)
    round_.points, round_.carried = list(score.points), list(score.carried) or None
    round_.save(update_fields=["points", "carried"])

    for seat, pile, sweeps in zip(state.seats, final.piles, final.sweeps, strict=True):
        seat.sweeps += sweeps
        seat.big_cassinos += bool(pile & BIG_CASSINO)
        seat.little_cassinos += bool(pile & LITTLE_CASSINO)
        seat.save(update_fields=["sweeps", "big_cassinos", "little_cassinos"])
    round_ended.send(sender=Match, state=state)
    if score.winner is not None:
        end_by_play(state, score.winner)
