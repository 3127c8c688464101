"""Counting a round, and deciding a match."""

from collections.abc import Sequence
from typing import NamedTuple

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
from game.engine.state import State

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


def score_round(state: State) -> RoundScore:
    rules = state.rules
    piles = pooled(rules, state.piles)
    most_cards = sole_leader([pile.bit_count() for pile in piles])
    most_spades = sole_leader([(pile & SPADES).bit_count() for pile in piles])
    sheet = tuple(
        SideScore(
            cards=MOST_CARDS_POINTS * (side == most_cards),
            spades=(
                MOST_SPADES_POINTS * (side == most_spades)
                if rules.spades == "majority"
                else spade_points(rules, pile)
            ),
            aces=(pile & ACES).bit_count(),
            big_cassino=BIG_CASSINO_POINTS * bool(pile & BIG_CASSINO),
            little_cassino=int(bool(pile & LITTLE_CASSINO)),
            sweeps=sum(state.sweeps[seat] for seat in rules.seats_of(side)) * rules.sweeps,
        )
        for side, pile in enumerate(piles)
    )
    points = tuple(sum(column) for column in sheet)
    totals = tuple(before + now for before, now in zip(state.scores, points, strict=True))
    return RoundScore(piles, sheet, points, totals, winner_of(rules, totals))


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
    return [
        card_points(rules, pile)
        + rules.sweeps * sum(sweeps[seat] for seat in rules.seats_of(side))
        + MOST_CARDS_POINTS * (pile.bit_count() >= CARDS_TO_CLINCH)
        + MOST_SPADES_POINTS
        * (rules.spades == "majority" and (pile & SPADES).bit_count() >= SPADES_TO_CLINCH)
        for side, pile in enumerate(pooled(rules, piles))
    ]


def winner_of(rules: Rules, totals: Sequence[int]) -> int | None:
    """The side that has reached the target and is alone in the lead."""
    return sole_leader(totals) if max(totals) >= rules.target else None


def sole_leader(counts: Sequence[int]) -> int | None:
    most = max(counts)
    return counts.index(most) if counts.count(most) == 1 else None
