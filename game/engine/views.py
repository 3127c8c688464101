"""What one seat can know. Players, Mina and live pages get this and never a `State`."""

from typing import NamedTuple, TypeAlias

from game.engine.cards import ALL_CARDS, Cards, union
from game.engine.moves import Move
from game.engine.rules import Rules
from game.engine.scoring import is_counted_out
from game.engine.state import Build, State, table_of


class Turn(NamedTuple):
    """A move as everyone watched it, with the table that it was played on."""

    seat: int
    move: Move
    loose: Cards
    builds: tuple[Build, ...]
    ends_deal: bool
    is_sweep: bool = False


class View(NamedTuple):
    rules: Rules
    seat: int
    hand: Cards
    hand_sizes: tuple[int, ...]
    loose: Cards
    builds: tuple[Build, ...]
    stock_size: int
    piles: tuple[Cards, ...]
    """Face down, but every card in them was once on view."""
    sweeps: tuple[int, ...]
    last_capturer: int | None
    turn: int
    dealer: int
    scores: tuple[int, ...]
    carried: tuple[int, ...]
    watched: tuple[Turn, ...]

    @property
    def unseen(self) -> Cards:
        """The cards that may be in other hands or in the stock."""
        return ALL_CARDS & ~(self.hand | table_of(self) | union(self.piles))

    @property
    def is_over(self) -> bool:
        return not any(self.hand_sizes) or is_counted_out(self)


class OnlookerView(NamedTuple):
    """What someone with no seat can know. It has no place for a hand."""

    rules: Rules
    hand_sizes: tuple[int, ...]
    loose: Cards
    builds: tuple[Build, ...]
    stock_size: int
    piles: tuple[Cards, ...]
    sweeps: tuple[int, ...]
    last_capturer: int | None
    turn: int
    dealer: int
    scores: tuple[int, ...]
    carried: tuple[int, ...]
    watched: tuple[Turn, ...]

    @property
    def is_over(self) -> bool:
        return not any(self.hand_sizes) or is_counted_out(self)


AnyView: TypeAlias = View | OnlookerView


def onlooker_view_of(state: State, watched: tuple[Turn, ...]) -> OnlookerView:
    any_seats = view_of(state, state.turn, watched)
    return OnlookerView(*(getattr(any_seats, name) for name in OnlookerView._fields))


def view_of(state: State, seat: int, watched: tuple[Turn, ...] = ()) -> View:
    # Every turn of a play-out makes one, and keywords are slow.
    return View(
        state.rules,
        seat,
        state.hands[seat],
        tuple(map(int.bit_count, state.hands)),
        state.loose,
        state.builds,
        len(state.stock),
        state.piles,
        state.sweeps,
        state.last_capturer,
        state.turn,
        state.dealer,
        state.scores,
        state.carried,
        watched,
    )
