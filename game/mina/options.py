"""Keeping the work bounded: which moves Mina weighs, how many, and where she stops."""

from heapq import nlargest

from game.engine import Kind, Move, State, View, candidate_moves, view_of
from game.engine.cards import PRIZES, SPADES
from game.engine.state import Outlook

_ORDINARY_TABLE = 8


def options_of(outlook: Outlook, most_of_a_kind: int = 8) -> list[Move]:
    """The engine's candidates or, where there are very many, the richest of each kind.

    An ordinary turn has about five. A crowded table can have a hundred.
    """
    moves = candidate_moves(outlook)
    if len(moves) <= 2 * most_of_a_kind:
        return moves
    by_kind = ([move for move in moves if move.kind is kind] for kind in Kind)
    return [move for some in by_kind for move in nlargest(most_of_a_kind, some, key=richness)]


def richness(move: Move) -> int:
    """A quick ranking, in quarters of a point: the cards won, or the card given away."""
    cards = move.card | move.taken
    worth = cards.bit_count() + (cards & SPADES).bit_count() + 4 * (cards & PRIZES).bit_count()
    return worth if move.taken else -worth


def afford(view: View, budget: int) -> int:
    """A position with many cards in play takes many times as long, so fewer are looked at."""
    crowding = max(view.loose.bit_count(), 2 * max(view.hand_sizes)) / _ORDINARY_TABLE
    return int(budget / max(crowding, 1) ** 2)


def between_deals(dealt: State, seat: int) -> View:
    """A seat's view of a new deal as it was a moment earlier, with every hand still empty."""
    stock_size = len(dealt.stock) + sum(dealt.hands).bit_count()
    empty = (0,) * len(dealt.hands)
    return view_of(dealt, seat)._replace(hand=0, hand_sizes=empty, stock_size=stock_size)
