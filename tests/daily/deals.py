"""Playing daily deals for tests."""

from datetime import date

from game import services
from game.models import DailyDeal, Match
from tests.matches import greedy, sitting_of

TODAY = date(2027, 3, 10)


def deal_with(secret, day=TODAY, **fields):
    return DailyDeal.objects.create(date=day, secret=f"{secret:064x}", **fields)


def try_deal(player, day=TODAY):
    return services.try_daily_deal(player=player, day=day)


def play_against_mina(match, choose=greedy):
    sitting = sitting_of(match)
    while seat := sitting.mover:
        if seat.level:
            sitting = services.play_computer(sitting=sitting, ply=sitting.ply)
        else:
            move = choose(sitting.replay.view())
            sitting = services.play_move(sitting=sitting, seat=seat, move=move, ply=sitting.ply)
    return Match.objects.get(id=match.id)
