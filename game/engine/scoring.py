"""Counting a round, and deciding a match."""

from collections.abc import Sequence
from functools import lru_cache
from operator import add
from typing import NamedTuple, Protocol

from game.engine.cards import (
    ACES,
    BIG_CASSINO,
    FACES,
    JACK,
    LITTLE_CASSINO,
    OF_RANK,
    SPADES,
    Cards,
    total_of,
    union,
)
from game.engine.rules import Rules

MOST_CARDS_POINTS = 3
MOST_SPADES_POINTS = 1
BIG_CASSINO_POINTS = 2
# More than half of the deck's, so nobody can catch up.
CARDS_TO_CLINCH, SPADES_TO_CLINCH = 27, 7


class SideScore(NamedTuple):
    """One side's column of the score sheet, in points."""

    cards: int
    spades: int
    aces: int
    big_cassino: int
    little_cassino: int
    sweeps: int


class RoundScore(NamedTuple):
    """Everything here is by side."""

    piles: tuple[Cards, ...]
    sheet: tuple[SideScore, ...]
    points: tuple[int, ...]
    totals: tuple[int, ...]
    winner: int | None


class Scoreboard(Protocol):
    """All that decides the sure points. Every view has it too."""

    @property
    def rules(self) -> Rules: ...
    @property
    def piles(self) -> tuple[Cards, ...]: ...
    @property
    def sweeps(self) -> tuple[int, ...]: ...
    @property
    def scores(self) -> tuple[int, ...]: ...


class FinishedRound(Scoreboard, Protocol):
    @property
    def hands(self) -> tuple[Cards, ...]: ...


def is_counted_out(board: Scoreboard) -> bool:
    """For a round with cards still in hand."""
    rules = board.rules
    return (
        rules.count_out
        and side_counted_out(rules, board.piles, board.sweeps, board.scores) is not None
    )


def score_round(state: FinishedRound) -> RoundScore:
    """Of a round that was counted out, only the sure points."""
    rules = state.rules
    piles = pooled(rules, state.piles)
    if any(state.hands) and is_counted_out(state):
        sheet = sure_sheet(rules, piles, state.sweeps)
    else:
        most_cards = sole_leader([pile.bit_count() for pile in piles])
        most_spades = sole_leader([(pile & SPADES).bit_count() for pile in piles])
        sweeps = sweep_points(rules, state.sweeps)
        sheet = tuple(
            _column(rules, pile, side == most_cards, side == most_spades, sweeps[side])
            for side, pile in enumerate(piles)
        )
    points = tuple(sum(column) for column in sheet)
    totals = tuple(before + now for before, now in zip(state.scores, points, strict=True))
    return RoundScore(piles, sheet, points, totals, winner_of(rules, totals))


def _column(rules: Rules, pile: Cards, has_cards: bool, has_spades: bool, sweeps: int) -> SideScore:
    is_by_majority = rules.spades == "majority"
    return SideScore(
        cards=MOST_CARDS_POINTS * has_cards,
        spades=MOST_SPADES_POINTS * has_spades if is_by_majority else spade_points(rules, pile),
        aces=(pile & ACES).bit_count(),
        big_cassino=BIG_CASSINO_POINTS * bool(pile & BIG_CASSINO),
        little_cassino=int(bool(pile & LITTLE_CASSINO)),
        sweeps=sweeps,
    )


def sure_sheet(
    rules: Rules, piles: Sequence[Cards], sweeps: Sequence[int]
) -> tuple[SideScore, ...]:
    """What can no longer be lost. The piles are by side, and the sweeps by seat."""
    return tuple(
        _column(
            rules,
            pile,
            pile.bit_count() >= CARDS_TO_CLINCH,
            (pile & SPADES).bit_count() >= SPADES_TO_CLINCH,
            0 if rules.cancel_sweeps else points,
        )
        for pile, points in zip(piles, sweep_points(rules, sweeps), strict=True)
    )


def sweep_points(rules: Rules, sweeps: Sequence[int]) -> list[int]:
    """By side, from each seat's number of sweeps."""
    made = [sum(sweeps[side :: rules.sides]) * rules.sweeps for side in range(rules.sides)]
    return [count - min(made) for count in made] if rules.cancel_sweeps else made


def pooled(rules: Rules, piles: Sequence[Cards]) -> tuple[Cards, ...]:
    """The seats' piles, gathered by side."""
    return tuple(union(piles[seat] for seat in rules.seats_of(side)) for side in range(rules.sides))


def spade_points(rules: Rules, cards: Cards) -> int:
    """What spades score one by one, which is nothing when only the majority counts."""
    spades = cards & SPADES
    if rules.spades == "pips":
        return total_of(spades & ~FACES)
    if rules.spades == "each":
        return spades.bit_count() + bool(spades & OF_RANK[JACK])
    return 0


def card_points(rules: Rules, cards: Cards) -> int:
    """The points that these cards are sure to score, whoever wins cards and spades."""
    prizes = (cards & (ACES | LITTLE_CASSINO)).bit_count()
    return prizes + BIG_CASSINO_POINTS * bool(cards & BIG_CASSINO) + spade_points(rules, cards)


def sure_points(rules: Rules, piles: Sequence[Cards], sweeps: Sequence[int]) -> list[int]:
    """By side, the points of this round that can no longer be lost. The arguments are by seat."""
    return [sum(column) for column in sure_sheet(rules, pooled(rules, piles), sweeps)]


@lru_cache(1 << 12)
def side_counted_out(
    rules: Rules, piles: tuple[Cards, ...], sweeps: tuple[int, ...], scores: tuple[int, ...]
) -> int | None:
    """The side whose sure points have won the match, where `count_out` lets them."""
    if not rules.count_out:
        return None
    return winner_of(rules, list(map(add, scores, sure_points(rules, piles, sweeps))))


def winner_of(rules: Rules, totals: Sequence[int]) -> int | None:
    """The side that has reached the target and is alone in the lead."""
    return sole_leader(totals) if max(totals) >= rules.target else None


def sole_leader(counts: Sequence[int]) -> int | None:
    most = max(counts)
    return counts.index(most) if counts.count(most) == 1 else None
