"""Ways to damage the one completed match in the database, each with the fault to be named."""

from django.db.models import F

from game.models import Match, Move, Round, Seat


def _update(rows, **columns):
    return lambda: rows.update(**columns)


def _delete(rows):
    return lambda: rows.all().delete()


def _add_move():
    Move.objects.create(match=Match.objects.get(), ply=48, seat=0, notation="trail AS")


DAMAGE = [
    (_update(Match.objects, settings={"players": 9}), "The settings make no game"),
    (_update(Match.objects, secret="0" * 64), "deck is not the one"),
    (_update(Match.objects, winner=7), "The winner is given as side 7"),
    (_update(Match.objects, status="live"), "The status is live"),
    (_update(Match.objects, ending=""), "which does not fit the moves"),
    (_update(Match.objects, game="royal"), "The game is royal"),
    (_update(Match.objects, ended_at=None), "The time of ending"),
    (_delete(Seat.objects.filter(number=1)), "The seats are not numbered"),
    (_update(Seat.objects.filter(number=0), cut="other"), "the secret and the cut give"),
    (_update(Seat.objects, result="won"), "Seat 1's result should be 'lost'"),
    (_update(Seat.objects, sweeps=F("sweeps") + 1), "Seat 0's sweeps"),
    (_update(Seat.objects, big_cassinos=1), "Seat 1's big_cassinos"),
    (_update(Seat.objects, little_cassinos=1), "Seat 1's little_cassinos"),
    (_update(Seat.objects, opposition="nobody"), "Seat 0's opposition"),
    (_update(Round.objects, number=2), "Round 1 is missing"),
    (_update(Round.objects, dealer=9), "dealer should be seat 1"),
    (_update(Round.objects, deck="AS ZZ"), "deck can't be dealt"),
    (_update(Round.objects, points="many"), "points are wrong"),
    (_update(Move.objects.filter(ply=5), notation="resign"), "move 6 is not legal"),
    (_update(Move.objects.filter(ply=5), seat=0), "ply 5 is seat 1's"),
    (_delete(Move.objects.filter(ply=5)), "ply 5 is missing"),
    (_delete(Move.objects.filter(ply=47)), "stops after 47 moves"),
    (_add_move, "ply 48 belongs to no round"),
]
