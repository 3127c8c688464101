"""Where every card lies at one moment of a round."""

from typing import NamedTuple, Protocol

from game.engine.cards import Card, Cards, total_of
from game.engine.moves import CAPTURE, TRAIL, Move
from game.engine.rules import Rules
from game.engine.scoring import is_counted_out


class Build(NamedTuple):
    value: int
    cards: Cards
    owner: int

    @property
    def is_single(self) -> bool:
        return total_of(self.cards) == self.value


class State(NamedTuple):
    """The whole truth, hidden cards included. A player gets a `View` instead."""

    rules: Rules
    hands: tuple[Cards, ...]
    loose: Cards
    builds: tuple[Build, ...]
    stock: tuple[Card, ...]
    """Top first."""
    piles: tuple[Cards, ...]
    sweeps: tuple[int, ...]
    last_capturer: int | None
    turn: int
    dealer: int
    scores: tuple[int, ...]
    """By side, before this round. Hands, piles and sweeps are by seat."""
    carried: tuple[int, ...] = ()
    """The points left over from ties, for each item that carries them."""

    @property
    def stock_size(self) -> int:
        return len(self.stock)

    @property
    def hand(self) -> Cards:
        """The hand of the seat to move. Once a side has counted out, nobody is to move."""
        return 0 if self.rules.count_out and self.is_over else self.hands[self.turn]

    @property
    def is_over(self) -> bool:
        return not any(self.hands) or is_counted_out(self)


class Layout(Protocol):
    """The cards on the table."""

    @property
    def loose(self) -> Cards: ...
    @property
    def builds(self) -> tuple[Build, ...]: ...


class HandAndTable(Layout, Protocol):
    """All that decides which moves are legal. A `State` has it, and so has the mover's `View`."""

    @property
    def rules(self) -> Rules: ...
    @property
    def turn(self) -> int: ...
    @property
    def hand(self) -> Cards: ...


class InSight(HandAndTable, Protocol):
    """With the rest of what decides whether clearing the table is a sweep."""

    @property
    def stock_size(self) -> int: ...
    @property
    def scores(self) -> tuple[int, ...]: ...


def table_of(view: Layout) -> Cards:
    """Every card on the table, loose or built."""
    cards = view.loose
    for build in view.builds:
        cards |= build.cards
    return cards


def is_sweep(view: InSight, move: Move) -> bool:
    """Whether the move would count as a sweep, whether or not sweeps score."""
    if move.kind is not CAPTURE or move.taken != table_of(view):
        return False
    sweeps = view.rules.in_force.sweeps
    return sweeps is None or sweeps.are_on(view.stock_size, view.scores)


def sweep_points(view: InSight) -> int:
    """What clearing the table would score now, before any cancelling."""
    sweeps = view.rules.in_force.sweeps
    return sweeps.points if sweeps and sweeps.are_on(view.stock_size, view.scores) else 0


def raised_by(table: Layout, move: Move) -> Build | None:
    """The build whose value a legal move changes."""
    joined = (build for build in table.builds if build.cards & move.taken)
    return next((build for build in joined if move.value not in (0, build.value)), None)


def summable(view: HandAndTable, value: int) -> list[Build]:
    """The builds that can count as one card in a group of `value`. Only `open_builds` has any."""
    if not view.rules.open_builds:
        return []
    return [build for build in view.builds if build.value < value and build.is_single]


def owner_after(view: HandAndTable, move: Move) -> int:
    """Who will own the build that this move makes."""
    partner = view.rules.partner_to_build_for(view.turn)
    if partner is not None:
        for value, cards, owner in view.builds:
            if (value, owner) == (move.value, partner) and cards & move.taken:
                return partner
    return view.turn


def loose_after(table: Layout, move: Move) -> Cards:
    """The loose cards that a move leaves on the table."""
    return table.loose | move.card if move.kind is TRAIL else table.loose & ~move.taken
