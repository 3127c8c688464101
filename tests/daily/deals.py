"""Playing daily deals for tests."""

from datetime import date

from game.models import DailyDeal, Match
from game.services.learning.daily import try_daily_deal
from game.services.matches.playing import play_computer, play_move
from tests.matches import greedy, state_of

TODAY = date(2027, 3, 10)


def deal_with(secret, day=TODAY, **fields):
    return DailyDeal.objects.create(date=day, secret=f"{secret:064x}", **fields)


def try_deal(player, day=TODAY):
    return try_daily_deal(player=player, day=day)


def play_against_mina(match, choose=greedy):
    state = state_of(match)
    while seat := state.mover:
        if seat.level:
            state = play_computer(state=state, ply=state.ply)
        else:
            move = choose(state.replay.view())
            state = play_move(state=state, seat=seat, move=move, ply=state.ply)
    return Match.objects.get(id=match.id)
