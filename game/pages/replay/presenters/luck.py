"""How often a player was dealt the prize cards, against a fair deck's share."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from math import sqrt
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from game import engine
from game.engine import DECK, Cards, CassinoError, Kind, Move, Rules
from game.engine.cards import ACES, BIG_CASSINO, LITTLE_CASSINO, each
from game.models import MOVES_A_ROUND, Seat

_PRIZES = {ACES: _("Aces"), BIG_CASSINO: _("Big Cassino"), LITTLE_CASSINO: _("Little Cassino")}


class Share(NamedTuple):
    label: str
    dealt: int
    expected: float
    low: int
    high: int
    """A fair deck gives between these about 19 times in 20."""


class Luck(NamedTuple):
    rounds: int
    shares: list[Share]


def luck_of(seats: Iterable[Seat]) -> Luck:
    """Over the finished rounds of these seats' matches, which must be over."""
    holdings: list[int] = []
    for seat in seats:
        # A damaged match is left out, and spoils the page of no other.
        with suppress(CassinoError, LookupError):
            holdings += _holdings(seat)
    return Luck(len(holdings), [_share(prizes, holdings) for prizes in _PRIZES])


def _holdings(seat: Seat) -> list[int]:
    """The cards that came to the seat, for each finished round."""
    rules, holdings = seat.match.rules, []
    # Only counting out ends a round before its cards have all been dealt.
    played = seat.match.moves.count() if rules.count_out else 0
    for round_ in seat.match.rounds.all():
        if round_.points:
            deck, moves = round_.cards, MOVES_A_ROUND
            if rules.count_out:
                moves = min(moves, played - round_.plies.start)
            places = _places_dealt(rules.players, rules.draw, round_.dealer, seat.number, moves)
            holdings.append(sum(deck[place] for place in places))
    return holdings


@cache
def _places_dealt(players: int, draw: bool, dealer: int, seat: int, moves: int) -> list[int]:
    """Which places in the deck come to a seat in so many moves. No choice of move changes that."""
    state = engine.open_round(Rules(players=players, draw=draw), DECK, dealer)
    dealt = state.hands[seat]
    for _move in range(moves):
        state = engine.advance(state, Move(Kind.TRAIL, next(each(state.hand))))
        dealt |= state.hands[seat]
    return [DECK.index(card) for card in each(dealt)]


def _share(prizes: Cards, holdings: list[int]) -> Share:
    count, deck = prizes.bit_count(), len(DECK)
    chances = [held.bit_count() / deck for held in holdings]
    expected = count * sum(chances)
    # The variance of drawing without replacement.
    spread = 2 * sqrt(sum(count * p * (1 - p) * (deck - count) / (deck - 1) for p in chances))
    return Share(
        label=str(_PRIZES[prizes]),
        dealt=sum((held & prizes).bit_count() for held in holdings),
        expected=expected,
        low=max(0, round(expected - spread)),
        high=min(count * len(holdings), round(expected + spread)),
    )
