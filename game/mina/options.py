"""Keeping the work bounded: which moves Mina weighs, how many, and where she stops."""

from functools import cache, partial
from heapq import nlargest

from game.engine import DECK, Cards, Kind, Move, Rules, State, View, candidate_moves, view_of
from game.engine.cards import CLUB, card_of, rank_of, union
from game.engine.scoring import card_points
from game.engine.state import HandAndTable
from game.engine.tallies import tally_of
from game.engine.traditions import Tradition

_ORDINARY_TABLE = 8
# What a card is worth towards a majority, at a glance.
_TOWARDS_A_MAJORITY = 0.2


def options_of(view: HandAndTable, most_of_a_kind: int = 8) -> list[Move]:
    """The engine's candidates or, where there are very many, the richest of each kind.

    An ordinary turn has about five. A crowded table can have a hundred.
    """
    moves = candidate_moves(view)
    if len(moves) <= 2 * most_of_a_kind:
        return moves
    by_kind = ([move for move in moves if move.kind is kind] for kind in Kind)
    key = partial(richness, view.rules)
    return [move for some in by_kind for move in nlargest(most_of_a_kind, some, key=key)]


def unlike(view: HandAndTable, moves: list[Move]) -> list[Move]:
    """The first of each set of moves that differ only in suits that don't matter."""
    firsts: dict[object, Move] = {}
    for move in moves:
        firsts.setdefault(likeness_of(view, move), move)
    return list(firsts.values())


def likeness_of(view: HandAndTable, move: Move) -> tuple[int, ...]:
    """The same for two moves that differ only in suits that don't matter."""
    loose, marked = move.taken & view.loose, marked_cards(view.rules.in_force)
    plain = tally_of(move.card), tally_of(loose)
    return move.value, move.taken ^ loose, move.card & marked, loose & marked, *plain


@cache
def marked_cards(tradition: Tradition) -> Cards:
    """Those whose suit matters: they score or capture otherwise than the club of their rank."""
    sets = [
        *tradition.prizes.values(),
        *(majority.cards for majority in tradition.majorities),
        *tradition.values.captors,
    ]
    return union(
        card
        for card in DECK
        for cards in sets
        if bool(cards & card) != bool(cards & card_of(rank_of(card), CLUB))
    )


def plain_worth(rules: Rules, cards: Cards) -> float:
    """What cards are worth at a glance, in points."""
    counted = sum([(cards & one.cards).bit_count() for one in rules.in_force.majorities])
    return card_points(rules, cards) + _TOWARDS_A_MAJORITY * counted


def richness(rules: Rules, move: Move) -> float:
    """A quick ranking: the cards won, or the card given away."""
    worth = plain_worth(rules, move.card | move.taken)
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
