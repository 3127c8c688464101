"""Dealing and settling rounds. The caller holds the match's lock."""

from game import engine
from game.engine import Replay
from game.engine.shuffle import join_cuts, shuffled_deck
from game.models import Result, Round, Seat, Status
from game.signals import match_completed
from game.sittings import Sitting


def deal_round(sitting: Sitting) -> None:
    match, number = sitting.match, len(sitting.rounds) + 1
    cut = join_cuts(seat.cut for seat in sitting.seats if seat.cut)
    round_ = Round.objects.create(
        match=match,
        number=number,
        dealer=engine.dealer_of_round(match.rules, number),
        deck=" ".join(map(engine.write_card, shuffled_deck(match.secret, cut, number))),
    )
    sitting.rounds.append(round_)
    sitting.replay = Replay(sitting.opening_of(round_))


def settle_round(sitting: Sitting) -> None:
    score = engine.score_round(sitting.replay.state)
    round_ = sitting.rounds[-1]
    round_.points = list(score.points)
    round_.save(update_fields=["points"])
    if score.winner is not None:
        _complete_match(sitting, score.winner)


def _complete_match(sitting: Sitting, winner: int) -> None:
    match = sitting.match
    match.status, match.winner = Status.COMPLETED, winner
    match.save(update_fields=["status", "winner"])
    for seat in sitting.seats:
        seat.result = Result.WON if match.rules.side_of(seat.number) == winner else Result.LOST
    Seat.objects.bulk_update(sitting.seats, ["result"])
    match_completed.send(sender=type(match), sitting=sitting)
