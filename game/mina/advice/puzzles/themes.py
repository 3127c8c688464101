"""What a puzzle is about: the ways in which its best line does better than its obvious one."""

from collections.abc import Iterator, Mapping
from enum import StrEnum

from game.engine import Kind, Replay, advance, legal_moves, view_of
from game.engine.sentences import Fact
from game.mina.advice.findings import shortfalls_at_end
from game.mina.advice.puzzles.puzzle import Puzzle


class Theme(StrEnum):
    """The means first, and then what they win. Any gain in points is one of the latter."""

    TAKING_OVER = "taking_over"
    SAFE_BUILD = "safe_build"
    LAST_CAPTURE = "last_capture"
    DENYING_A_SWEEP = "denying_a_sweep"
    MAKING_A_SWEEP = "making_a_sweep"
    SCORING_CARDS = "scoring_cards"
    MOST_CARDS = "most_cards"
    MOST_SPADES = "most_spades"


# By what the obvious line falls short in.
_THEMES = {
    "ends_without_last": Theme.LAST_CAPTURE,
    "ends_giving_sweep": Theme.DENYING_A_SWEEP,
    "ends_without_sweep": Theme.MAKING_A_SWEEP,
    "ends_without_prizes": Theme.SCORING_CARDS,
    "ends_without_cards": Theme.MOST_CARDS,
    "ends_giving_cards": Theme.MOST_CARDS,
    "ends_without_spades": Theme.MOST_SPADES,
}


def themes_of(puzzle: Puzzle) -> dict[Theme, Mapping[str, Fact]]:
    """Each with the facts that show it."""
    best, obvious = puzzle.after(puzzle.line), puzzle.after(puzzle.obvious_line)
    findings = shortfalls_at_end(view_of(puzzle.state, puzzle.seat), obvious, best)
    found = {_THEMES[code]: facts for code, facts in findings}
    if not best.leftovers:
        found.pop(Theme.LAST_CAPTURE, None)
    for theme in _ways_to_build(puzzle, best):
        found[theme] = {"best": puzzle.line[0].value}
    return {theme: found[theme] for theme in Theme if theme in found}


def _ways_to_build(puzzle: Puzzle, best: Replay) -> Iterator[Theme]:
    """For a line that opens with a build, and collects it."""
    seat, first = puzzle.seat, puzzle.line[0]
    if first.kind is not Kind.BUILD or not best.state.piles[seat] & first.card:
        return
    if any(build.cards & first.taken and build.owner != seat for build in puzzle.state.builds):
        yield Theme.TAKING_OVER
    if not any(reply.taken & first.cards for reply in legal_moves(advance(puzzle.state, first))):
        yield Theme.SAFE_BUILD
