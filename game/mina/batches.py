"""A batch of views as arrays, and the same batch after a move in each."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from game.engine import Move, Rules, View
from game.engine.cards import ALL_CARDS
from game.engine.moves import TRAIL
from game.mina.arrays import VALUES, Ints

# Stands for no move, to judge a position just as it is.
STAND = Move(TRAIL, 0)


class ViewBatch(NamedTuple):
    """Seats and sides are counted from the viewer, who is 0. The last axis runs over the views."""

    hand: Ints
    loose: Ints
    unseen: Ints
    stock_size: Ints
    seat: Ints
    """The viewer's own number at the table."""
    dealer: Ints
    last_capture: Ints
    """1 if the viewer's side made it, -1 if another side did, and 0 if there has been none."""
    built: Ints
    """By value, the cards in builds."""
    owned: Ints
    """By seat, the cards in that seat's builds."""
    hand_sizes: Ints
    piles: Ints
    """By side, as sweeps are."""
    sweeps: Ints

    def take(self, indices: Ints) -> "ViewBatch":
        return ViewBatch(*(field.take(indices, axis=-1) for field in self))


def batch_of(views: Sequence[View]) -> ViewBatch:
    """The views must all be of one game."""
    rules = views[0].rules
    columns = np.array([_numbers(view) for view in views]).T
    hand, loose, stock_size, seat, dealer, capturer = columns[:6]
    each_view = np.arange(len(views))
    seats = (seat + np.arange(rules.players)[:, None]) % rules.players
    hand_sizes, piles, sweeps = columns[6:].reshape(3, rules.players, -1)[:, seats, each_view]

    built = np.zeros((len(VALUES), len(views)), np.int64)
    owned = np.zeros_like(piles)
    for index, view in enumerate(views):
        for value, cards, owner in view.builds:
            built[value - 1, index] |= cards
            owned[owner - view.seat, index] |= cards

    return ViewBatch(
        hand=hand,
        loose=loose,
        unseen=ALL_CARDS - hand - loose - (owned + piles).sum(0),
        stock_size=stock_size,
        seat=seat,
        dealer=(dealer - seat) % rules.players,
        last_capture=np.where((capturer - seat) % rules.sides, -1, 1) * (capturer >= 0),
        built=built,
        owned=owned,
        hand_sizes=hand_sizes,
        piles=_by_side(rules, piles),
        sweeps=_by_side(rules, sweeps),
    )


def move_array(moves: Iterable[Move]) -> Ints:
    """Three rows: the card played, the cards taken, and the value built."""
    _, *fields = zip(*moves, strict=True)
    return np.array(fields)


def after_move_array(
    batch: ViewBatch, sources: Ints, moves: Ints, partner: int | None = None
) -> ViewBatch:
    """What the viewer can tell of the position after each move: all but the cards to be dealt.

    `sources` says which view of the batch each move is played in. `partner` is the seat whose
    builds stay theirs when added to, if the rules have one. The engine's `advance` cannot serve
    here, because it needs the hidden cards and would show the next ones.
    """
    card, taken, value = moves
    played = card | taken
    trails = taken == 0
    captures = ~trails & (value == 0)

    hand, loose, unseen, stock_size, seat, dealer, last, built, owned, sizes, piles, sweeps = (
        batch.take(sources)
    )
    loose = loose & ~taken | card * trails
    is_partners = (
        partner is not None and (built * (value == VALUES)).sum(0) & owned[partner] & taken != 0
    )
    built = built & ~taken | played * (value == VALUES)
    owned &= ~taken
    owned[0] |= played * ((value > 0) ^ is_partners)
    if partner is not None:
        owned[partner] |= played * is_partners
    sizes[0] -= card != 0
    piles[0] |= played * captures
    sweeps[0] += captures & (loose + owned.sum(0) == 0)
    last[captures] = 1
    return ViewBatch(
        hand ^ card,
        loose,
        unseen,
        stock_size,
        seat,
        dealer,
        last,
        built,
        owned,
        sizes,
        piles,
        sweeps,
    )


def _numbers(view: View) -> tuple[int, ...]:
    capturer = -1 if view.last_capturer is None else view.last_capturer
    single = view.hand, view.loose, view.stock_size, view.seat, view.dealer, capturer
    return single + view.hand_sizes + view.piles + view.sweeps


def _by_side(rules: Rules, by_seat: Ints) -> Ints:
    return by_seat[:2] + by_seat[2:] if rules.partners else by_seat
