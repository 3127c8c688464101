"""The last deal between two players, where nothing is hidden: alpha-beta to the end."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import inf

from game.engine import Move, State, View, advance, candidate_moves, legal_moves, score_round
from game.mina.options import afford, likeness_of, richness
from game.mina.search.sampling import state_with

# Positions for the exact search and, should that fail, for one among the candidates only.
_EXACT_BUDGET, _ROUGH_BUDGET = 9000, 4000
# More than any lead in a round, so that winning the match comes first.
_MATCH = 10**9


class OverBudget(Exception):
    """The search has looked at all the positions that it may."""


def solvers_for(view: View, *, for_match: bool, searches: int = 1) -> Iterator["Solver"]:
    """The solvers to try in turn, best first. There are none while any card is hidden."""
    if state := _known_state(view):
        for every_move, budget in ((True, _EXACT_BUDGET), (False, _ROUGH_BUDGET)):
            positions = searches * afford(view, budget)
            yield Solver(state, positions, every_move=every_move, for_match=for_match)


def _known_state(view: View) -> State | None:
    """The whole state, if the cards that this seat has not seen can only be the other hand."""
    if view.rules.players > 2 or view.stock_size:
        return None
    size = view.hand_sizes[1 - view.seat]
    other = view.unseen if size else 0
    if other.bit_count() != size:
        return None
    return state_with(view, (view.hand, other) if view.seat == 0 else (other, view.hand))


class Solver:
    """One search for the seat to move. Past its budget of positions it raises `OverBudget`.

    With `every_move` the answer is exact. Without, both players keep to the engine's candidates.
    """

    def __init__(self, state: State, budget: int, *, every_move: bool, for_match: bool) -> None:
        self._state, self._seat = state, state.turn
        self._budget, self._every_move, self._for_match = budget, every_move, for_match
        self._bounds: dict[object, tuple[float, float]] = {}
        self._listed: dict[object, list[Move]] = {}
        self._results: dict[object, float] = {}

    def best_move(self) -> Move:
        """Of equally good moves, the first, which is the one that looks most natural."""
        results: dict[Move, float] = {}
        for move in self._moves(self._state):
            to_beat = max(results.values(), default=-inf)
            results[move] = self._search(advance(self._state, move), to_beat, inf)
        return max(results, key=results.__getitem__)

    def results(self, moves: Sequence[Move]) -> list[float]:
        return [self._search(advance(self._state, move), -inf, inf) for move in moves]

    def _search(self, state: State, alpha: float, beta: float) -> float:
        """The result with best play, or a bound on it if it lies outside alpha to beta."""
        self._spend(1)
        if not state.hand:
            return self._result(state)
        key = state[1:]  # All but the rules, which never change and are slow to hash.
        low, high = self._bounds.get(key, (-inf, inf))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high

        alpha, beta = max(alpha, low), min(beta, high)
        best = self._best_result(state, alpha, beta)
        self._bounds[key] = (best if best > alpha else low, best if best < beta else high)
        return best

    def _best_result(self, state: State, alpha: float, beta: float) -> float:
        is_ours = state.turn == self._seat
        best = -inf if is_ours else inf
        for move in self._moves(state):
            result = self._search(advance(state, move), alpha, beta)
            if is_ours:
                best, alpha = max(best, result), max(alpha, result)
            else:
                best, beta = min(best, result), min(beta, result)
            if alpha >= beta:
                break
        return best

    def _moves(self, state: State) -> Iterator[Move]:
        """The candidates first: a cut-off among them saves listing the rest."""
        yield from self._remembered(self._candidates, state)
        # Whoever captures with the very last card gets the whole table, so leaving cards is idle.
        if self._every_move and sum(state.hands).bit_count() > 1:
            yield from self._remembered(self._others, state)

    def _remembered(self, lister: Callable[[State], list[Move]], state: State) -> list[Move]:
        key = lister, state.turn, state.hands[state.turn], state.loose, state.builds
        if key not in self._listed:
            self._listed[key] = lister(state)
        return self._listed[key]

    def _candidates(self, state: State) -> list[Move]:
        moves = candidate_moves(state)
        self._spend(len(moves))
        return sorted(moves, key=partial(richness, state.rules), reverse=True)

    def _others(self, state: State) -> list[Move]:
        """The legal moves that differ from every candidate in more than an idle suit."""
        known = {likeness_of(state, move) for move in self._remembered(self._candidates, state)}
        others = []
        for move in legal_moves(state):
            self._spend(1)
            if (likeness := likeness_of(state, move)) not in known:
                known.add(likeness)
                others.append(move)
        return others

    def _result(self, state: State) -> float:
        key = state.piles, state.sweeps, state.last_capturer
        if key not in self._results:
            score = score_round(state)
            result = score.points[self._seat] - score.points[1 - self._seat]
            if self._for_match and score.winner is not None:
                result += _MATCH if score.winner == self._seat else -_MATCH
            self._results[key] = float(result)
        return self._results[key]

    def _spend(self, positions: int) -> None:
        self._budget -= positions
        if self._budget < 0:
            raise OverBudget
