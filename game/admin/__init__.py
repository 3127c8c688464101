"""The staff's pages for matches. Importing the package registers them."""

from game.admin.matches import MatchAdmin
from game.admin.readonly import ReadOnlyAdmin

__all__ = ["MatchAdmin", "ReadOnlyAdmin"]
