"""The staff's pages for the game. Importing the package registers them."""

from game.admin import daily, matches, puzzles, rooms, rule_sets  # noqa: F401
