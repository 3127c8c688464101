"""Getting cards from the deck into hands."""

from collections.abc import Sequence

from game.engine.cards import DECK, Card, union
from game.engine.errors import BadPosition
from game.engine.rules import HAND_SIZE, Rules
from game.engine.state import State

_PACKET = 2


def dealer_of_round(rules: Rules, number: int) -> int:
    """The last seat deals round 1, and the deal passes left."""
    return (number - 2) % rules.players


def open_round(
    rules: Rules,
    deck: Sequence[Card],
    dealer: int,
    scores: Sequence[int] | None = None,
    carried: Sequence[int] | None = None,
) -> State:
    """The first deal from a deck, given top first."""
    if tuple(sorted(deck)) != DECK:
        raise BadPosition("bad_deck", "A deck must hold each of the 52 cards once.")
    empty = (0,) * rules.players
    state = State(
        rules=rules,
        hands=empty,
        loose=0,
        builds=(),
        stock=tuple(deck),
        piles=empty,
        sweeps=empty,
        last_capturer=None,
        turn=rules.left_of(dealer),
        dealer=dealer,
        scores=tuple(scores or (0,) * rules.sides),
        carried=tuple(carried or (0,) * len(rules.in_force.carrying)),
    )
    return deal(state, to_table=True)


def stock_after_turn(rules: Rules, stock_size: int, *, empties_hands: bool) -> int:
    """How many cards will be left for the next turn, after any draw or new deal."""
    dealt = 1 if rules.draw else HAND_SIZE * rules.players * empties_hands
    return max(stock_size - dealt, 0)


def deal(state: State, *, to_table: bool = False) -> State:
    """Four cards to each seat, two at a time, from the dealer's left, who then plays."""
    hands, loose, stock = list(state.hands), state.loose, state.stock
    first = state.rules.left_of(state.dealer)
    for _ in range(HAND_SIZE // _PACKET):
        for seat in (*range(first, len(hands)), *range(first)):
            hands[seat] |= union(stock[:_PACKET])
            stock = stock[_PACKET:]
        if to_table:
            loose |= union(stock[:_PACKET])
            stock = stock[_PACKET:]
    return state._replace(hands=tuple(hands), loose=loose, stock=stock, turn=first)
