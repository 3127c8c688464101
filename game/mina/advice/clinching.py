"""Making sure of the match before the round is over."""

from math import ceil

from game.engine import Kind, Move, View, is_sweep
from game.engine.cards import ALL_CARDS, SPADES, Cards, union
from game.engine.scoring import (
    MOST_CARDS_POINTS,
    MOST_SPADES_POINTS,
    card_points,
    pooled,
    sure_points,
    sweep_points,
)


def clinches_match(view: View, move: Move) -> bool:
    """After this capture, and not before it, the match is won however the round goes on."""
    if move.kind is not Kind.CAPTURE:
        return False
    piles, sweeps, hand_sizes = list(view.piles), list(view.sweeps), list(view.hand_sizes)
    piles[view.seat] |= move.cards
    sweeps[view.seat] += is_sweep(view, move)
    hand_sizes[view.seat] -= 1
    later = view._replace(
        piles=tuple(piles),
        sweeps=tuple(sweeps),
        hand_sizes=tuple(hand_sizes),
        last_capturer=view.seat,
    )
    return _is_won(later) and not _is_won(view)


def _is_won(view: View) -> bool:
    rules = view.rules
    own, *rivals = rules.sides_from(view.seat)
    sure = view.scores[own] + sure_points(rules, view.piles, view.sweeps)[own]
    best = max(view.scores[side] + _most_points(view, side) for side in rivals)
    return sure >= rules.target and sure > best


def _most_points(view: View, side: int) -> int:
    """In this round, if the side won every card that is left, and swept whenever it could."""
    rules, seats = view.rules, view.rules.seats_of(side)
    piles, left = list(pooled(rules, view.piles)), ALL_CARDS & ~union(view.piles)
    turns = sum(view.hand_sizes[seat] + ceil(view.stock_size / rules.players) for seat in seats)
    pile = piles.pop(side) | (left if turns or view.last_capturer in seats else 0)

    def has_most(kind: Cards) -> bool:
        return all((pile & kind).bit_count() > (other & kind).bit_count() for other in piles)

    sweeps = list(view.sweeps)
    sweeps[side] += min(turns, left.bit_count() // 2)
    return (
        card_points(rules, pile)
        + MOST_CARDS_POINTS * has_most(ALL_CARDS)
        + MOST_SPADES_POINTS * (rules.spades == "majority" and has_most(SPADES))
        + sweep_points(rules, sweeps)[side]
    )
