"""Last-deal positions with one best line, and the set of them that the site offers."""

from game.mina.advice.puzzles.collection import DATA, puzzles
from game.mina.advice.puzzles.proofs import prove, reply_in
from game.mina.advice.puzzles.puzzle import Difficulty, Puzzle
from game.mina.advice.puzzles.themes import Theme, themes_of

__all__ = [
    "DATA",
    "Difficulty",
    "Puzzle",
    "Theme",
    "prove",
    "puzzles",
    "reply_in",
    "themes_of",
]
