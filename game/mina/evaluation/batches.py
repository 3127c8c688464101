"""A batch of views as arrays, and the same batch after a move in each."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from game.engine import Move, Rules, View
from game.engine.cards import ALL_CARDS
from game.engine.dealing import stock_after_turn
from game.engine.moves import TRAIL
from game.mina.evaluation.arrays import Ints, Rows, rows_of
from game.mina.evaluation.prices import Prices, prices_for

# Stands for no move, to judge a position just as it is.
STAND = Move(TRAIL, 0)


class Stage(NamedTuple):
    """How far the round has gone, which is the same in all the views of a batch."""

    rules: Rules
    prices: Prices
    scores: tuple[int, ...]
    seat: int
    """The viewer's own number at the table. All other seats are counted from it."""
    dealer: int
    stock_size: int
    hand_sizes: tuple[int, ...]

    @property
    def rows(self) -> Rows:
        return rows_of(self.rules.in_force.values)

    @property
    def next_stock_size(self) -> int:
        """When the next card is played, after the viewer's move."""
        return stock_after_turn(self.rules, self.stock_size, empties_hands=not any(self.hand_sizes))

    def has_sweeps(self, stock_size: int) -> bool:
        sweeps = self.rules.in_force.sweeps
        return sweeps is not None and sweeps.are_on(stock_size, self.scores)


class ViewBatch(NamedTuple):
    """Seats and sides are counted from the viewer, who is 0. The last axis runs over the views."""

    stage: Stage
    hand: Ints
    loose: Ints
    unseen: Ints
    last_capture: Ints
    """1 if the viewer's side made it, -1 if another side did, and 0 if there has been none."""
    built: Ints
    """By value, the cards in builds."""
    owned: Ints
    """By seat, the cards in that seat's builds."""
    piles: Ints
    """By side, as sweeps are."""
    sweeps: Ints


def stage_of(view: View) -> Stage:
    rules, seat, sizes = view.rules, view.seat, view.hand_sizes
    dealer, hand_sizes = (view.dealer - seat) % rules.players, sizes[seat:] + sizes[:seat]
    return Stage(rules, prices_for(view), view.scores, seat, dealer, view.stock_size, hand_sizes)


def batch_of(views: Sequence[View]) -> ViewBatch:
    """The views must be one seat's, and differ only in where the cards lie."""
    stage = stage_of(views[0])
    rules, seat = stage.rules, stage.seat
    columns = np.array([_numbers(view) for view in views]).T
    hand, loose, capturer = columns[:3]
    piles, sweeps = np.roll(columns[3:].reshape(2, rules.players, -1), -seat, axis=1)
    built = np.zeros((len(stage.rows.values), len(views)), np.int64)
    owned = np.zeros_like(piles)
    for index, view in enumerate(views):
        for value, cards, owner in view.builds:
            built[value - 1, index] |= cards
            owned[owner - seat, index] |= cards
    return ViewBatch(
        stage=stage,
        hand=hand,
        loose=loose,
        unseen=ALL_CARDS - hand - loose - (owned + piles).sum(0),
        last_capture=np.where((capturer - seat) % rules.sides, -1, 1) * (capturer >= 0),
        built=built,
        owned=owned,
        piles=_by_side(rules, piles),
        sweeps=_by_side(rules, sweeps),
    )


def move_array(moves: Iterable[Move]) -> Ints:
    """Three rows: the card played, the cards taken, and the value built."""
    _, *fields = zip(*moves, strict=True)
    return np.array(fields)


def after_moves(batch: ViewBatch, sources: Ints, moves: Ints) -> ViewBatch:
    """What the viewer can tell of the position after each move: all but the cards to be dealt.

    `sources` says which view of the batch each move is played in. The engine's `advance` cannot
    serve here, because it needs the hidden cards and would show the next ones.
    """
    stage, (card, taken, value) = batch.stage, moves
    hand, loose, unseen, last, built, owned, piles, sweeps = (
        field.take(sources, axis=-1) for field in batch[1:]
    )
    played, trails = card | taken, taken == 0
    captures, is_of_value = ~trails & (value == 0), value == stage.rows.values
    loose = loose & ~taken | card * trails
    partner = stage.rules.partner_to_build_for(0) or 0
    owners = partner * ((built * is_of_value).sum(0) & owned[partner] & taken != 0)
    owned &= ~taken
    owned[owners, np.arange(len(card))] |= played * (value > 0)
    built = built & ~taken | played * is_of_value
    piles[0] |= played * captures
    sweeps[0] += captures & (loose + owned.sum(0) == 0) & stage.has_sweeps(stage.stock_size)
    last[captures] = 1
    own_size, *other_sizes = stage.hand_sizes
    stage = stage._replace(hand_sizes=(own_size - bool(card[0]), *other_sizes))
    return ViewBatch(stage, hand ^ card, loose, unseen, last, built, owned, piles, sweeps)


def _numbers(view: View) -> tuple[int, ...]:
    capturer = -1 if view.last_capturer is None else view.last_capturer
    return view.hand, view.loose, capturer, *view.piles, *view.sweeps


def _by_side(rules: Rules, by_seat: Ints) -> Ints:
    return by_seat[:2] + by_seat[2:] if rules.partners else by_seat
