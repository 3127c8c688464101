"""Winning the match at once, where `count_out` allows it."""

from collections.abc import Iterable

from game.engine import Kind, Move, View, is_sweep
from game.engine.scoring import side_counted_out


def after_capture(view: View, move: Move) -> View:
    """The piles, sweeps and hand sizes once the viewer has made this capture."""
    piles, sweeps, hand_sizes = list(view.piles), list(view.sweeps), list(view.hand_sizes)
    piles[view.seat] |= move.cards
    sweeps[view.seat] += is_sweep(view, move)
    hand_sizes[view.seat] -= 1
    return view._replace(
        piles=tuple(piles),
        sweeps=tuple(sweeps),
        hand_sizes=tuple(hand_sizes),
        last_capturer=view.seat,
    )


def counts_out(view: View, move: Move) -> bool:
    """The round's last card never does, since that round is scored as usual."""
    is_last_card = sum(view.hand_sizes) == 1 and not view.stock_size
    if not view.rules.count_out or move.kind is not Kind.CAPTURE or is_last_card:
        return False
    return side_counted_out(after_capture(view, move)) == view.rules.side_of(view.seat)


def move_to_count_out(view: View, moves: Iterable[Move]) -> Move | None:
    return next((move for move in moves if counts_out(view, move)), None)
