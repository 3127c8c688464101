"""Counting a round from its tradition's list of items, and deciding a match."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from operator import add
from typing import NamedTuple, Protocol, Self, TypeAlias

from game.engine.cards import Cards, union
from game.engine.rules import Rules
from game.engine.score_items import Majority, Prizes, ScoreItem, Winnings, sole_leader

SideScore: TypeAlias = dict[str, int]
"""One side's column of the score sheet: the points for each item, by its name."""


class RoundScore(NamedTuple):
    piles: tuple[Cards, ...]
    """By side, as the sheet, the points and the totals are."""
    sheet: tuple[SideScore, ...]
    points: tuple[int, ...]
    totals: tuple[int, ...]
    winner: int | None
    carried: tuple[int, ...]
    """Into the next round."""


class Scoreboard(Protocol):
    """All that decides the sure points. A state has it, and so has every view."""

    @property
    def rules(self) -> Rules: ...
    @property
    def piles(self) -> tuple[Cards, ...]: ...
    @property
    def sweeps(self) -> tuple[int, ...]: ...
    @property
    def scores(self) -> tuple[int, ...]: ...
    @property
    def carried(self) -> tuple[int, ...]: ...


class Captured(NamedTuple):
    """A `Scoreboard` and no more, so that it stays the same until the next capture."""

    rules: Rules
    piles: tuple[Cards, ...]
    sweeps: tuple[int, ...]
    scores: tuple[int, ...]
    carried: tuple[int, ...]

    @classmethod
    def of(cls, board: Scoreboard) -> Self:
        return cls(board.rules, board.piles, board.sweeps, board.scores, board.carried)


class FinishedRound(Scoreboard, Protocol):
    @property
    def hands(self) -> tuple[Cards, ...]: ...
    @property
    def last_capturer(self) -> int | None: ...


def score_round(state: FinishedRound) -> RoundScore:
    """Of a round that was counted out, only the sure points."""
    is_final = not (any(state.hands) and is_counted_out(state))
    won = winnings_of(state, state.last_capturer, is_final=is_final)
    sheet = sheet_of(state, won)
    points = tuple(sum(column.values()) for column in sheet)
    totals = tuple(map(add, state.scores, points))
    carried = tuple(
        item.points if item.leader(won.piles) is None else 0
        for item in items_of(state)
        if isinstance(item, Majority) and item.carries
    )
    return RoundScore(won.piles, sheet, points, totals, winner_of(state, totals), carried)


def items_of(board: Scoreboard) -> Sequence[ScoreItem]:
    """What scores in this round, with any points that ties have carried into it."""
    tradition = board.rules.in_force
    if not any(board.carried):
        return tradition.items
    raised = {
        item.name: replace(item, points=item.points + carried)
        for item, carried in zip(tradition.carrying, board.carried, strict=True)
    }
    return [raised.get(item.name, item) for item in tradition.items]


def need_of(board: Scoreboard, side: int) -> str | None:
    """The name of the only item that a side can score in this round, if it is held to one."""
    rules = board.rules
    is_usual = rules.target == rules.usual_target
    return rules.in_force.needs.get(board.scores[side]) if is_usual else None


def items_open_to(board: Scoreboard, *sides: int) -> list[ScoreItem]:
    """Those that any of these sides can score in this round."""
    return [
        item for item in items_of(board) if any(may_score(board, side, item.name) for side in sides)
    ]


def scoring_cards(board: Scoreboard) -> Cards:
    """Those that are worth points in themselves, to some side in this round."""
    items = items_open_to(board, *range(board.rules.sides))
    return union(item.cards for item in items if isinstance(item, Prizes))


def may_score(board: Scoreboard, side: int, name: str) -> bool:
    return need_of(board, side) in (None, name)


def winnings_of(board: Scoreboard, last_capturer: int | None, *, is_final: bool) -> Winnings:
    rules = board.rules
    sweeps = tuple(sum(board.sweeps[side :: rules.sides]) for side in range(rules.sides))
    last_side = None if last_capturer is None else rules.side_of(last_capturer)
    return Winnings(pooled(rules, board.piles), sweeps, last_side, is_final)


def sheet_of(board: Scoreboard, won: Winnings) -> tuple[SideScore, ...]:
    rows = {item.name: item.score(won) for item in items_of(board)}
    return tuple(
        {name: row[side] if may_score(board, side, name) else 0 for name, row in rows.items()}
        for side in range(board.rules.sides)
    )


def sure_sheet(board: Scoreboard) -> tuple[SideScore, ...]:
    """What each side can no longer lose in this round."""
    return sheet_of(board, winnings_of(board, None, is_final=False))


def sure_points(board: Scoreboard) -> tuple[int, ...]:
    return _sure_points(Captured.of(board))


@lru_cache(1 << 12)
def _sure_points(board: Captured) -> tuple[int, ...]:
    return tuple(sum(column.values()) for column in sure_sheet(board))


def pooled(rules: Rules, piles: Sequence[Cards]) -> tuple[Cards, ...]:
    """The seats' piles, gathered by side."""
    return tuple(union(piles[side :: rules.sides]) for side in range(rules.sides))


def card_points(rules: Rules, cards: Cards) -> int:
    """What these cards score by themselves, whoever wins the majorities."""
    points = 0
    for worth, prizes in rules.in_force.prizes.items():
        points += (cards & prizes).bit_count() * worth
    return points


def is_counted_out(board: Scoreboard) -> bool:
    """For a round with cards still in hand."""
    return board.rules.count_out and side_counted_out(board) is not None


def side_counted_out(board: Scoreboard) -> int | None:
    """The side whose sure points have won the match, where `count_out` lets them."""
    if not board.rules.count_out:
        return None
    return winner_of(board, list(map(add, board.scores, sure_points(board))))


def winner_of(board: Scoreboard, totals: Sequence[int]) -> int | None:
    """The only side to win the item that it needed, or else the sole leader past the target."""
    reached = [side for side, total in enumerate(totals) if total >= board.rules.target]
    by_need = [side for side in reached if need_of(board, side)]
    if len(by_need) == 1:
        return by_need[0]
    return sole_leader(totals) if reached else None
