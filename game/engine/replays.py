"""A round so far: where it stands, and the turns that led there."""

from collections.abc import Iterable
from typing import NamedTuple

from game.engine.cards import Cards
from game.engine.legality import check
from game.engine.moves import Move
from game.engine.notation import parse_move
from game.engine.state import State, loose_after
from game.engine.turns import advance
from game.engine.views import Turn, View, view_of


class Replay(NamedTuple):
    state: State
    turns: tuple[Turn, ...] = ()

    def play(self, move: Move) -> "Replay":
        """One move on, or `IllegalMove`."""
        check(self.state, move)
        return self.advance(move)

    def advance(self, move: Move) -> "Replay":
        """One move on, for a move known to be legal."""
        state = self.state
        drew = state.rules.draw and bool(state.stock)
        ends_deal = sum(state.hands) == move.card and not drew
        after = advance(state, move)
        is_sweep = after.sweeps != state.sweeps
        turn = Turn(state.turn, move, state.loose, state.builds, ends_deal, is_sweep)
        return Replay(after, (*self.turns, turn))

    def play_all(self, moves: Iterable[str]) -> "Replay":
        """Play moves written in the notation, checking each."""
        replay = self
        for text in moves:
            replay = replay.play(parse_move(text, replay.state.hand))
        return replay

    @property
    def leftovers(self) -> Cards:
        """What the last card of a finished round left on the table, for the last capturer."""
        last = self.turns[-1]
        return loose_after(last, last.move)

    def view(self, seat: int | None = None) -> View:
        """What a seat knows; by default, the seat to move."""
        return view_of(self.state, self.state.turn if seat is None else seat, self.turns)
