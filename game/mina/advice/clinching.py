"""Making sure of the match before the round is over."""

from math import ceil

from game.engine import Kind, Move, View
from game.engine.cards import ALL_CARDS, union
from game.engine.scoring import need_of, sheet_of, sure_points, winner_of, winnings_of
from game.mina.counting_out import after_capture


def clinches_match(view: View, move: Move) -> bool:
    """After this capture, and not before it, the match is won however the round goes on."""
    return move.kind is Kind.CAPTURE and _is_won(after_capture(view, move)) and not _is_won(view)


def _is_won(view: View) -> bool:
    """Even if each of the other sides scored all that it still could."""
    own = view.rules.side_of(view.seat)
    totals = [
        score + (sure_points(view)[own] if side == own else _most_points(view, side))
        for side, score in enumerate(view.scores)
    ]
    # Two rivals can't both win the item that they need, but one of them is enough.
    is_threatened = any(
        need_of(view, side) and total >= view.rules.target
        for side, total in enumerate(totals)
        if side != own
    )
    return not is_threatened and winner_of(view, totals) == own


def _most_points(view: View, side: int) -> int:
    """In this round, if the side won every card that is left, and swept whenever it could."""
    rules, seats = view.rules, view.rules.seats_of(side)
    left, piles, sweeps = ALL_CARDS & ~union(view.piles), list(view.piles), list(view.sweeps)
    turns = sum(view.hand_sizes[seat] + ceil(view.stock_size / rules.players) for seat in seats)
    may_be_last = turns or view.last_capturer in seats
    piles[side] |= left if may_be_last else 0
    sweeps[side] += min(turns, left.bit_count() // 2)
    best = view._replace(piles=tuple(piles), sweeps=tuple(sweeps))
    won = winnings_of(best, side if may_be_last else None, is_final=True)
    return sum(sheet_of(best, won)[side].values())
