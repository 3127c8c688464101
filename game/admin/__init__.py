"""The staff's pages for the game. Importing the package registers them."""

from game.admin.daily import DailyDealAdmin
from game.admin.matches import MatchAdmin
from game.admin.puzzles import MistakeAdmin, PuzzleAttemptAdmin
from game.admin.readonly import ReadOnlyAdmin
from game.admin.rooms import RoomAdmin
from game.admin.rule_sets import RuleSetAdmin
from game.admin.validation import ValidatingAdmin

__all__ = [
    "DailyDealAdmin",
    "MatchAdmin",
    "MistakeAdmin",
    "PuzzleAttemptAdmin",
    "ReadOnlyAdmin",
    "RoomAdmin",
    "RuleSetAdmin",
    "ValidatingAdmin",
]
