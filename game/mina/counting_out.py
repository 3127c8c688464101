"""Winning the match at once, where `count_out` allows it."""

from collections.abc import Iterable

from game.engine import Kind, Move, View, is_sweep
from game.engine.scoring import side_counted_out


def counts_out(view: View, move: Move) -> bool:
    """The round's last card never does, since that round is scored as usual."""
    is_last_card = sum(view.hand_sizes) == 1 and not view.stock_size
    if not view.rules.count_out or move.kind is not Kind.CAPTURE or is_last_card:
        return False
    piles, sweeps = list(view.piles), list(view.sweeps)
    piles[view.seat] |= move.cards
    sweeps[view.seat] += is_sweep(view, move)
    winner = side_counted_out(view.rules, tuple(piles), tuple(sweeps), view.scores)
    return winner == view.rules.side_of(view.seat)


def move_to_count_out(view: View, moves: Iterable[Move]) -> Move | None:
    return next((move for move in moves if counts_out(view, move)), None)
