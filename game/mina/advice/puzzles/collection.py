"""The set that the site offers, kept in puzzles.jsonl. `cassino make_puzzles` writes it."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from game.mina.advice.puzzles.puzzle import Puzzle

DATA = Path(__file__).with_name("puzzles.jsonl")


@cache
def puzzles() -> dict[str, Puzzle]:
    """By id, in the order in which they are offered."""
    entries = map(json.loads, DATA.read_text(encoding="utf-8").splitlines())
    return {entry["id"]: Puzzle.from_dict(entry) for entry in entries}


def write_puzzles(path: Path, found: Iterable[Puzzle]) -> None:
    lines = (json.dumps(puzzle.as_dict(), separators=(",", ":")) for puzzle in found)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
