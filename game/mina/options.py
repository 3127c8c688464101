"""Keeping the work bounded: which moves Mina weighs, how many, and where she stops."""

from heapq import nlargest

from game.engine import Kind, Move, State, View, candidate_moves, view_of
from game.engine.cards import BIG_CASSINO, PRIZES, SPADES
from game.engine.state import HandAndTable
from game.engine.tallies import tally_of

_ORDINARY_TABLE = 8
# Suits tell only these cards apart from the others of their rank.
MARKED = SPADES | BIG_CASSINO


def options_of(view: HandAndTable, most_of_a_kind: int = 8) -> list[Move]:
    """The engine's candidates or, where there are very many, the richest of each kind.

    An ordinary turn has about five. A crowded table can have a hundred.
    """
    moves = candidate_moves(view)
    if len(moves) <= 2 * most_of_a_kind:
        return moves
    by_kind = ([move for move in moves if move.kind is kind] for kind in Kind)
    return [move for some in by_kind for move in nlargest(most_of_a_kind, some, key=richness)]


def unlike(view: HandAndTable, moves: list[Move]) -> list[Move]:
    """The first of each set of moves that differ only in suits that score nothing."""
    firsts: dict[object, Move] = {}
    for move in moves:
        firsts.setdefault(likeness_of(view, move), move)
    return list(firsts.values())


def likeness_of(view: HandAndTable, move: Move) -> tuple[int, ...]:
    """The same for two moves that differ only in suits that score nothing."""
    loose = move.taken & view.loose
    plain = tally_of(move.card), tally_of(loose)
    return move.value, move.taken ^ loose, move.card & MARKED, loose & MARKED, *plain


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
