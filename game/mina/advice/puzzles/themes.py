"""What a puzzle is about: the ways in which its best line does better than its obvious one."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from game.engine import Cards, Kind, Replay, advance, legal_moves, score_round
from game.engine.cards import PRIZES, SPADES
from game.mina.advice.puzzles.puzzle import Puzzle


class Theme(StrEnum):
    SAFE_BUILD = "safe_build"
    TAKING_OVER = "taking_over"
    LAST_CAPTURE = "last_capture"
    DENYING_A_SWEEP = "denying_a_sweep"
    MAKING_A_SWEEP = "making_a_sweep"
    SCORING_CARDS = "scoring_cards"
    MOST_CARDS = "most_cards"
    MOST_SPADES = "most_spades"


class Finding(NamedTuple):
    """A theme, with the facts that show it."""

    theme: Theme
    cards: Cards = 0
    best: int = 0
    """A count at the end of the best line, or a build's value."""
    obvious: int = 0
    """The same count at the end of the obvious line."""


def themes_of(puzzle: Puzzle) -> list[Finding]:
    """The means first, and then what they win. Any gain in points is one of the latter."""
    best, obvious = puzzle.after(puzzle.line), puzzle.after(puzzle.obvious_line)
    return [*_means(puzzle, best, obvious), *_gains(puzzle.seat, best, obvious)]


def _means(puzzle: Puzzle, best: Replay, obvious: Replay) -> Iterator[Finding]:
    seat, first = puzzle.seat, puzzle.line[0]
    if first.kind is Kind.BUILD and best.state.piles[seat] & first.card:
        if any(build.cards & first.taken and build.owner != seat for build in puzzle.state.builds):
            yield Finding(Theme.TAKING_OVER, first.cards, first.value)
        replies = legal_moves(advance(puzzle.state, first))
        if not any(reply.taken & first.cards for reply in replies):
            yield Finding(Theme.SAFE_BUILD, first.cards, first.value)
    if best.leftovers and best.state.last_capturer == seat != obvious.state.last_capturer:
        yield Finding(Theme.LAST_CAPTURE, best.leftovers)


def _gains(seat: int, best: Replay, obvious: Replay) -> Iterator[Finding]:
    def sweeps_by(sweeper: int) -> list[int]:
        ends = (best, obvious)
        return [sum(turn.is_sweep for turn in end.turns if turn.seat == sweeper) for end in ends]

    hers, own = sweeps_by(1 - seat), sweeps_by(seat)
    if hers[0] < hers[1]:
        yield Finding(Theme.DENYING_A_SWEEP, 0, *hers)
    if own[0] > own[1]:
        yield Finding(Theme.MAKING_A_SWEEP, 0, *own)

    piles = [end.state.piles[seat] for end in (best, obvious)]
    if prizes := piles[0] & ~piles[1] & PRIZES:
        yield Finding(Theme.SCORING_CARDS, prizes)

    sheets = [score_round(end.state).sheet for end in (best, obvious)]
    cards = [sheet[seat].cards - sheet[1 - seat].cards for sheet in sheets]
    if cards[0] > cards[1]:
        yield Finding(Theme.MOST_CARDS, 0, *(pile.bit_count() for pile in piles))
    if sheets[0][seat].spades > sheets[1][seat].spades:
        yield Finding(Theme.MOST_SPADES, 0, *((pile & SPADES).bit_count() for pile in piles))
